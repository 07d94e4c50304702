//! Reads the settings file into a field.

use std::collections::HashSet;

use super::Options;
use super::describe::SEED;
use super::field::{Field, Landmarks, Square};
use super::json::Value;
use super::other_layouts::{self, names_mines};
use super::scatter::Scatter;
use crate::base::grid::{Heading, Point};
use crate::base::random::MAX_SEED;
use crate::base::source::{Diagnostic, Fault, MOST_FAULTS, ParseError, Severity, Source};
use crate::base::text::{did_you_mean, quoted};
use crate::engine::exercise::Parsed;

/// The spellings of one key. Messages use the first.
type Key = &'static [&'static str];

const KEYS: [Key; 11] = [
    &["FieldWidth"],
    &["FieldHeight"],
    &["InitCoordinate", "TurtleInitCoordinate"],
    &["InitDirection", "TurtleInitDirection"],
    &["ExitCoordinate"],
    &["RandomMines"],
    &["NumberOfMines"],
    &[MINES],
    &["PortalCoordinates"],
    &["RenderField"],
    &["Seed"],
];
/// How many of the first keys every file needs.
const REQUIRED_KEYS: usize = 5;
const MINES: &str = "MineCoordinates";
const COORDINATE_KEYS: [Key; 2] = [&["X"], &["Y"]];
const A_SQUARE: &str = r#"a square such as {"X": 0, "Y": 0}"#;

pub(super) fn read(source: &Source, options: &Options) -> Result<Parsed<Field>, ParseError> {
    if let Some(fault) = other_layouts::of_settings_text(source.text()) {
        return Err(source.reject([fault]));
    }
    let root = Value::parse(source.text()).map_err(|fault| source.reject([fault]))?;
    let mut reader = Reader::default();
    match reader.field(root, options) {
        Some(field) if reader.faults.is_empty() => {
            let mut notes = source.first_few(Severity::Warning, reader.warnings);
            notes.extend(source.first_few(Severity::Note, reader.stand_in));
            if let Some(seed) = reader.drawn_seed {
                let note = Diagnostic::note(format!("the mines are random, with seed {seed}"));
                notes.push(note.with_option(format!("--{SEED} {seed} lays them again")));
            }
            Ok(Parsed { seed: field.seed(), value: field, notes })
        }
        _ => match other_layouts::of_settings_keys(root, &KEYS[..REQUIRED_KEYS]) {
            Some(fault) => Err(source.reject([fault])),
            None => Err(source.reject(reader.faults)),
        },
    }
}

fn lists_something(value: Value) -> bool {
    value.elements().is_some_and(|mut elements| elements.next().is_some())
}

/// A key of an object, and its value unless that is left out or `null`.
#[derive(Clone, Copy)]
struct Entry<'text> {
    key: &'static str,
    object: Value<'text>,
    value: Option<Value<'text>>,
}

/// Reads on past a fault, to report several at once. A method that gives `None` has noted why.
#[derive(Default)]
struct Reader<'text> {
    faults: Vec<Fault<'text>>,
    warnings: Vec<Fault<'text>>,
    /// The note that another key was read as the list of mines.
    stand_in: Option<Fault<'text>>,
    size: Option<(i64, i64)>,
    drawn_seed: Option<u64>,
}

impl<'text> Reader<'text> {
    fn field(&mut self, root: Value<'text>, options: &Options) -> Option<Field> {
        let [width, height, start, heading, exit, random, count, listed, portals, render, seed] =
            self.entries(
                "the settings",
                root,
                KEYS,
                r#"an object with keys such as "FieldWidth""#,
            )?;
        let sides = [width, height].map(|side| {
            self.required(side).and_then(|value| self.whole(side.key, value, 1, i64::MAX))
        });
        self.size = sides[0].zip(sides[1]);
        let [start, exit] = [start, exit]
            .map(|entry| self.required(entry).and_then(|value| self.square(entry.key, value)));
        let heading = self.required(heading).and_then(|value| self.heading(heading.key, value));
        let (is_random, render) = (self.switch(random, false), self.switch(render, true));
        let seed = seed.value.and_then(|value| self.whole(seed.key, value, 0, MAX_SEED as i64));

        let mut landmarks: Vec<_> = exit.map(|exit| (exit, Square::Exit)).into_iter().collect();
        let portal_ends = self.portals(portals, exit, &mut landmarks);
        let mut scatter = None;
        if is_random? {
            self.ignore(listed, "true", |value| {
                value.elements().is_none() || lists_something(value)
            });
            let mines = self.mine_count(count);
            let seed =
                self.seed(options.seed.or(seed.map(|seed| seed as u64)), options, random.value?);
            let reserved = [start?, exit?].into_iter().chain(portal_ends);
            scatter = Some(Scatter::new(seed?, self.size?, reserved, mines?));
        } else {
            self.ignore(count, "not true", |value| value.as_whole().is_none_or(|mines| mines > 0));
            self.listed_mines(listed, exit, &portal_ends, &mut landmarks);
        }
        let (width, height) = self.size?;
        let landmarks = Landmarks::new(landmarks);
        Some(Field {
            width,
            height,
            start: start?,
            heading: heading?,
            exit: exit?,
            landmarks,
            scatter,
            render: render?,
        })
    }

    fn portals(
        &mut self,
        portals: Entry<'text>,
        exit: Option<Point>,
        landmarks: &mut Vec<(Point, Square)>,
    ) -> HashSet<Point> {
        let mut taken = HashSet::new();
        self.for_each_element(portals, "a list of pairs of squares", |reader, pair| {
            let ends: Vec<_> = pair.elements().into_iter().flatten().take(3).collect();
            let Ok(ends) = <[Value; 2]>::try_from(ends) else {
                let fault = Fault::new(
                    pair.text(),
                    format!("a portal in `{}` needs exactly two ends", portals.key),
                );
                return reader.fail(
                    fault.expected(r#"a pair such as [{"X": 8, "Y": 4}, {"X": 9, "Y": 10}]"#),
                );
            };
            let [one, other] = ends.map(|end| {
                let at = reader.square(portals.key, end)?;
                let under = if Some(at) == exit {
                    "the exit"
                } else if !taken.insert(at) {
                    "another portal end"
                } else {
                    return Some(at);
                };
                let fault = Fault::new(
                    end.text(),
                    format!("the portal end {at} in `{}` is on {under}", portals.key),
                );
                reader.fail(fault.expected("a square of its own"))
            });
            landmarks.extend([(one?, Square::Portal(other?)), (other?, Square::Portal(one?))]);
            Some(())
        });
        taken
    }

    fn listed_mines(
        &mut self,
        listed: Entry<'text>,
        exit: Option<Point>,
        portal_ends: &HashSet<Point>,
        landmarks: &mut Vec<(Point, Square)>,
    ) {
        self.for_each_element(listed, "a list of squares", |reader, mine| {
            let at = reader.square(listed.key, mine)?;
            if Some(at) == exit {
                reader.warn(Fault::new(
                    mine.text(),
                    format!("the mine at {at} is on the exit, so it is dropped"),
                ));
            } else if portal_ends.contains(&at) {
                reader.warn(Fault::new(
                    mine.text(),
                    format!("the mine at {at} is under a portal, so it is dropped"),
                ));
            } else {
                landmarks.push((at, Square::Mine));
            }
            Some(())
        });
    }

    fn mine_count(&mut self, count: Entry<'text>) -> Option<u128> {
        let Some(value) = count.value else {
            let message = format!(
                "`RandomMines` is true, but `{}` is left out, so there are no mines",
                count.key
            );
            self.warn(Fault::new(&count.object.text()[..1], message));
            return Some(0);
        };
        let mines =
            value.as_whole().or_else(|| self.wrong_value(count.key, value, "a whole number"))?;
        Some(mines.max(0) as u128)
    }

    fn seed(
        &mut self,
        chosen: Option<u64>,
        options: &Options,
        random: Value<'text>,
    ) -> Option<u64> {
        if chosen.is_none() {
            self.drawn_seed = options.fallback_seed;
        }
        chosen.or(self.drawn_seed).or_else(|| {
            let fault = Fault::new(
                random.text(),
                "the mines are random and have no seed, so their layout is unknown",
            );
            self.fail(
                fault
                    .help("add a `Seed` to the settings".to_owned())
                    .option(format!("--{SEED} N gives one too")),
            )
        })
    }

    /// Warns of the key for the other kind of mines, if it names any.
    fn ignore(
        &mut self,
        entry: Entry<'text>,
        random_mines_is: &str,
        names_a_mine: impl Fn(Value) -> bool,
    ) {
        if let Some(value) = entry.value.filter(|&value| names_a_mine(value)) {
            let message =
                format!("`{}` is ignored, because `RandomMines` is {random_mines_is}", entry.key);
            self.warn(Fault::new(value.text(), message));
        }
    }

    fn square(&mut self, key: &str, value: Value<'text>) -> Option<Point> {
        let coordinates = self.entries(key, value, COORDINATE_KEYS, A_SQUARE)?;
        let [x, y] = coordinates.map(|entry| {
            let number = self.required(entry)?;
            number.as_whole().or_else(|| self.wrong_value(entry.key, number, "a whole number"))
        });
        let (x, y, (width, height)) = (x?, y?, self.size?);
        if (0..width.into()).contains(&x) && (0..height.into()).contains(&y) {
            return Some(Point::new(x as i64, y as i64));
        }
        let fault = Fault::new(
            value.text(),
            format!("a square in `{key}` is outside the {width} x {height} field"),
        );
        self.fail(fault.expected(format_args!(
            "X from 0 to {} and Y from 0 to {}",
            width - 1,
            height - 1
        )))
    }

    fn heading(&mut self, key: &str, value: Value<'text>) -> Option<Heading> {
        let word = value.as_str().unwrap_or_default();
        let word = word.trim();
        let is_named =
            |name: &str| word.eq_ignore_ascii_case(name) || word.eq_ignore_ascii_case(&name[..1]);
        Heading::ALL.into_iter().find(|heading| is_named(heading.name())).or_else(|| {
            let fault = Fault::new(value.text(), format!("`{key}` is not a direction"));
            let help = did_you_mean(word, Heading::ALL.map(Heading::name));
            self.fail(fault.expected(r#""N", "E", "S", "W", or the whole word"#).help(help))
        })
    }

    fn switch(&mut self, entry: Entry<'text>, if_left_out: bool) -> Option<bool> {
        let Some(value) = entry.value else { return Some(if_left_out) };
        value.as_bool().or_else(|| self.wrong_value(entry.key, value, "`true` or `false`"))
    }

    fn whole(&mut self, key: &str, value: Value<'text>, least: i64, most: i64) -> Option<i64> {
        let number = value.as_whole().and_then(|number| i64::try_from(number).ok());
        number.filter(|number| (least..=most).contains(number)).or_else(|| {
            self.wrong_value(key, value, &format!("a whole number from {least} to {most}"))
        })
    }

    fn for_each_element(
        &mut self,
        list: Entry<'text>,
        expected: &str,
        mut read: impl FnMut(&mut Self, Value<'text>) -> Option<()>,
    ) {
        let Some(value) = list.value else { return };
        for element in value
            .elements()
            .or_else(|| self.wrong_value(list.key, value, expected))
            .into_iter()
            .flatten()
        {
            if read(self, element).is_none() && self.faults.len() > MOST_FAULTS {
                break;
            }
        }
    }

    /// Sorts the members of `object` by `keys`.
    fn entries<const N: usize>(
        &mut self,
        name: &str,
        object: Value<'text>,
        keys: [Key; N],
        expected: &str,
    ) -> Option<[Entry<'text>; N]> {
        let members = object.members().or_else(|| self.wrong_value(name, object, expected))?;
        let mut entries = keys.map(|key| Entry { key: key[0], object, value: None });
        let mines = keys.iter().position(|key| key[0] == MINES);
        let mut lists_of_mines = Vec::new();
        for (key, value) in members {
            let spelling = key.as_str().unwrap_or_default();
            let is_spelt =
                |key: &Key| key.iter().any(|known| known.eq_ignore_ascii_case(&spelling));
            match keys.iter().position(is_spelt).map(|index| &mut entries[index]) {
                None if mines.is_some() && names_mines(&spelling) && lists_something(value) => {
                    lists_of_mines.push((key, value));
                }
                None => self.warn_of_unknown(key, &keys),
                Some(_) if value.is_null() => {}
                Some(entry) if entry.value.is_some() => {
                    self.fail::<()>(
                        Fault::new(key.text(), format!("`{}` is given twice", entry.key))
                            .expected("each key once"),
                    );
                }
                Some(entry) => entry.value = Some(value),
            }
        }
        if let Some(mines) = mines {
            self.take_stand_in(&mut entries[mines], &lists_of_mines);
        }
        Some(entries)
    }

    /// Reads another key's list as the `mines`, if they are left out and there is just one.
    fn take_stand_in(&mut self, mines: &mut Entry<'text>, lists: &[(Value<'text>, Value<'text>)]) {
        match *lists {
            _ if mines.value.is_some() => {
                for &(key, _) in lists {
                    self.warn_of_unknown(key, &KEYS);
                }
            }
            [] => {}
            [(key, list)] => {
                let name = quoted(&key.as_str().unwrap_or_default());
                self.stand_in =
                    Some(Fault::new(key.text(), format!("{name} is read as `{MINES}`")));
                mines.value = Some(list);
            }
            [_, (second, _), ..] => {
                let fault = Fault::new(second.text(), "two keys list mines");
                self.fail::<()>(fault.expected(format_args!("one list, as `{MINES}`")));
            }
        }
    }

    fn warn_of_unknown(&mut self, key: Value<'text>, keys: &[Key]) {
        if self.warnings.len() <= MOST_FAULTS {
            let spelling = key.as_str().unwrap_or_default();
            let message = format!("unknown key {} is ignored", quoted(&spelling));
            self.warn(Fault::new(key.text(), message).help(did_you_mean(&spelling, keys.concat())));
        }
    }

    fn required(&mut self, entry: Entry<'text>) -> Option<Value<'text>> {
        entry.value.or_else(|| {
            let is_known = |spelling: &str| {
                KEYS.concat().iter().any(|known| known.eq_ignore_ascii_case(spelling))
            };
            let slip = entry.object.members()?.find_map(|(key, _)| {
                let spelling = key.as_str().filter(|spelling| !is_known(spelling))?;
                Some((key.text(), did_you_mean(&spelling, [entry.key])?))
            });
            let (at, help) =
                slip.map_or((&entry.object.text()[..1], None), |(at, help)| (at, Some(help)));
            let fault = Fault::new(at, format!("`{}` is missing", entry.key));
            self.fail(
                fault.expected(format_args!("a key \"{}\" in this object", entry.key)).help(help),
            )
        })
    }

    fn wrong_value<T>(&mut self, key: &str, value: Value<'text>, expected: &str) -> Option<T> {
        let key = if key.contains(' ') { key.to_owned() } else { quoted(key) };
        self.fail(Fault::new(value.text(), format!("wrong value for {key}")).expected(expected))
    }

    fn fail<T>(&mut self, fault: Fault<'text>) -> Option<T> {
        if self.faults.len() <= MOST_FAULTS {
            self.faults.push(fault);
        }
        None
    }

    fn warn(&mut self, warning: Fault<'text>) {
        if self.warnings.len() <= MOST_FAULTS {
            self.warnings.push(warning);
        }
    }
}
