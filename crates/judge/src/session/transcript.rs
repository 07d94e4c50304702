//! Compares a transcript in two parts, so that a slip in one costs nothing in the other.
//!
//! The drawings are the rows of the field. The steps are the headings and the script's lines between
//! them. The kit's `check.py` compares in the same way.

use std::collections::HashSet;

use clearway_core::base::text::is_number;

use super::lines::{Lines, Mismatch};

/// The heading of the step in which an output departs from the transcript, and how.
pub(crate) type Departure = (String, Mismatch);

pub(crate) struct Comparison {
    wanted: Vec<Line>,
    given: Vec<Line>,
}

struct Line {
    text: String,
    /// Without white space. Letter case is free only in a heading, since it gives a mine's depth.
    form: String,
    is_a_row: bool,
}

impl Line {
    fn new(text: &str) -> Self {
        let form: String = text.split_whitespace().collect();
        let form = Some(form.to_lowercase()).filter(|form| is_heading(form)).unwrap_or(form);
        Self { text: text.to_owned(), form, is_a_row: false }
    }
}

fn is_heading(form: &str) -> bool {
    form.strip_prefix("step").is_some_and(is_number)
}

/// One square, or empty squares with single mines among them.
fn looks_like_a_row(form: &str) -> bool {
    let squares = form.as_bytes();
    squares.iter().all(|square| square.is_ascii_alphabetic() || b".*".contains(square))
        && (squares.len() == 1 || squares.contains(&b'.'))
        && !squares.windows(2).any(|pair| pair.iter().all(u8::is_ascii_alphabetic))
}

impl Comparison {
    /// `printed` are the output's lines before its result.
    pub(crate) fn new(printed: &[String], transcript: &str, script: &str) -> Self {
        let echoes: HashSet<String> = script.lines().map(|line| Line::new(line).form).collect();
        let mut wanted: Vec<Line> =
            Lines::of(transcript).printed.iter().map(|it| Line::new(it)).collect();
        for line in &mut wanted {
            line.is_a_row = !is_heading(&line.form) && !echoes.contains(&line.form);
        }
        let rows: HashSet<&String> =
            wanted.iter().filter(|it| it.is_a_row).map(|it| &it.form).collect();
        let mut given: Vec<Line> = printed.iter().map(|it| Line::new(it)).collect();
        for line in &mut given {
            line.is_a_row = looks_like_a_row(&line.form) || rows.contains(&line.form);
        }
        Self { wanted, given }
    }

    /// Whether the output has any of a transcript.
    pub(crate) fn has_any(&self) -> bool {
        self.given.iter().any(|line| line.is_a_row || line.form.to_lowercase().starts_with("step"))
    }

    /// Each heading and each line of the script must come in turn, with only drawings between them.
    /// Any lines may come before the first and after the last, but no further step.
    pub(crate) fn steps(&self) -> Option<Departure> {
        let first = self.wanted.first()?;
        let starts = (0..self.given.len()).filter(|&start| self.given[start].form == first.form);
        let tries: Option<Vec<_>> = starts.map(|start| self.steps_from(start)).collect();
        let no_start = || (0, Mismatch::new(&first.text, self.given.first().map(|it| &*it.text)));
        let (place, mismatch) = tries?.into_iter().max_by_key(|it| it.0).unwrap_or_else(no_start);
        // Steps that are counted from 0 all differ, though only their headings are wrong.
        Some(match self.given.iter().find(|line| is_heading(&line.form)) {
            Some(own) if own.form != first.form => {
                (first.text.clone(), Mismatch::new(&first.text, Some(&own.text)))
            }
            _ => (self.heading_of(place), mismatch),
        })
    }

    /// The place of the first wanted line that is not as it should be, given where the first heading is.
    fn steps_from(&self, start: usize) -> Option<(usize, Mismatch)> {
        let mut rest = self.given[start..].iter();
        let mut rows_due = 0;
        for (place, wanted) in self.wanted.iter().enumerate() {
            if wanted.is_a_row {
                rows_due += 1;
                continue;
            }
            let found = rest.clone().position(|line| line.form == wanted.form);
            let between = rest.by_ref().take(found.unwrap_or(usize::MAX));
            let (rows, others): (Vec<&Line>, Vec<&Line>) = between.partition(|line| line.is_a_row);
            // An odd line in the place of a row is a wrong drawing, and no stray line.
            if found.is_none() || others.len() + rows.len().min(rows_due) > rows_due {
                return Some((
                    place,
                    Mismatch::new(&wanted.text, others.first().map(|it| &*it.text)),
                ));
            }
            rest.next();
            rows_due = 0;
        }
        let further = rest.find(|line| is_heading(&line.form))?;
        Some((self.wanted.len(), Mismatch::new("no further step", Some(&further.text))))
    }

    /// The output's last rows must be those of the drawings, whatever stands between them.
    pub(crate) fn drawings(&self) -> Option<Departure> {
        let places =
            |lines: &[Line]| Vec::from_iter((0..lines.len()).filter(|&it| lines[it].is_a_row));
        let (wanted, given) = (places(&self.wanted), places(&self.given));
        let agree =
            |(&one, &other): (&usize, &usize)| self.wanted[one].form == self.given[other].form;
        let spare = given.len().saturating_sub(wanted.len());
        let starts_a_drawing =
            spare == 0 || given.get(spare).is_none_or(|&it| !self.given[it - 1].is_a_row);
        if given.len() >= wanted.len()
            && starts_a_drawing
            && wanted.iter().zip(&given[spare..]).all(agree)
        {
            return None;
        }
        let agreed = wanted.iter().zip(&given).take_while(|&pair| agree(pair)).count();
        let place = *wanted.get(agreed).or(wanted.last())?;
        // The whole drawing says more than one row would.
        let drawing = |lines: &[Line], place: usize| {
            let start = lines[..place].iter().rposition(|it| !it.is_a_row).map_or(0, |it| it + 1);
            let rows = lines[start..].iter().take_while(|it| it.is_a_row);
            rows.map(|it| it.text.as_str()).collect::<Vec<_>>().join("\n")
        };
        let is_cut_short = self.wanted[..place].last().is_some_and(|line| line.is_a_row);
        let own = given.get(agreed).or(given.last().filter(|_| is_cut_short));
        let own = own.map(|&it| drawing(&self.given, it)).or_else(|| self.odd_line(given.last()));
        Some((self.heading_of(place), Mismatch::of_drawings(drawing(&self.wanted, place), own)))
    }

    /// The first line of no known kind after the output's last row, or after its first heading.
    fn odd_line(&self, last_row: Option<&usize>) -> Option<String> {
        let known: HashSet<&String> = self.wanted.iter().map(|line| &line.form).collect();
        let first_heading = || self.given.iter().position(|line| is_heading(&line.form));
        let rest = &self.given[last_row.copied().or_else(first_heading)?..];
        rest.iter().find(|line| !known.contains(&line.form)).map(|line| line.text.clone())
    }

    fn heading_of(&self, place: usize) -> String {
        let heading = self.wanted.iter().take(place + 1).rfind(|line| is_heading(&line.form));
        heading.map(|line| line.text.clone()).unwrap_or_default()
    }
}
