//! Reads a field that is drawn with one character a square.

use super::{BLANKS, Fault, MOST_FAULTS, ParseError, Source, trim};
use crate::base::grid::Grid;
use crate::base::text::{counted, quoted};

/// How one exercise draws its squares.
pub(crate) trait Legend: Copy {
    /// What the exercise calls the file.
    const FILE: &'static str;
    /// The characters allowed, in words.
    const EXPECTED: &'static str;

    fn from_symbol(symbol: u8) -> Option<Self>;

    /// The symbol that `stray` was probably meant to be.
    fn meant_by(stray: char) -> Option<&'static str>;
}

pub(crate) fn read_rectangle<T: Legend>(source: &Source) -> Result<Grid<T>, ParseError> {
    let drawing = source.text().trim_matches([' ', '\t', '\n']);
    if drawing.is_empty() {
        let fault = Fault::new(&source.text()[..0], format!("the {} is empty", T::FILE));
        return Err(source.reject([fault.expected(format_args!("rows of {}", T::EXPECTED))]));
    }
    let by_symbol: [Option<T>; 256] = std::array::from_fn(|symbol| T::from_symbol(symbol as u8));
    let mut squares = Vec::with_capacity(drawing.len());
    let mut faults = Vec::new();
    let mut width = None;
    for row in drawing.split('\n').map(trim) {
        let above = squares.len();
        squares.extend(row.bytes().filter_map(|symbol| by_symbol[usize::from(symbol)]));
        let length = squares.len() - above;
        let stray = if length == row.len() { None } else { first_stray::<T>(row) };
        faults
            .extend(stray.or_else(|| wrong_length::<T>(row, length, *width.get_or_insert(length))));
        if faults.len() > MOST_FAULTS {
            break;
        }
    }
    source.check(faults)?;
    Ok(Grid::from_rows(width.unwrap_or(1), squares))
}

fn first_stray<T: Legend>(row: &str) -> Option<Fault<'_>> {
    let is_square = |symbol: char| symbol.is_ascii() && T::from_symbol(symbol as u8).is_some();
    let (start, stray) =
        row.char_indices().find(|&(_, symbol)| !is_square(symbol) && !BLANKS.contains(&symbol))?;
    let at = &row[start..start + stray.len_utf8()];
    let help = match stray {
        '#' => Some(format!("a {} cannot hold comments", T::FILE)),
        ',' | ';' => Some("only spaces may stand between squares".to_owned()),
        _ => T::meant_by(stray).map(|meant| format!("did you mean `{meant}`?")),
    };
    Some(
        Fault::new(at, format!("{} is not a square of the {}", quoted(at), T::FILE))
            .expected(T::EXPECTED)
            .help(help),
    )
}

fn wrong_length<T: Legend>(row: &str, length: usize, width: usize) -> Option<Fault<'_>> {
    if length == 0 {
        return Some(
            Fault::new(row, format!("a blank line inside the {}", T::FILE))
                .expected("a row of squares"),
        );
    }
    if length == width {
        return None;
    }
    let mut square_starts = row.char_indices().filter(|(_, symbol)| !BLANKS.contains(symbol));
    let surplus = square_starts.nth(width).map_or(row.len(), |(start, _)| start);
    let message =
        format!("this row has {}, but the first row has {width}", counted(length, "square"));
    Some(Fault::new(&row[surplus..], message).expected("rows of equal length"))
}
