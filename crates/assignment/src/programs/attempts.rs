//! Chooses among a student's attempts at a program, as among several scripts.

use std::sync::Arc;

use clearway_core::base::text::counted;
use clearway_core::base::{digest, names};
use clearway_course::identity::Layout;
use clearway_course::marking::Several;
use clearway_course::marks::{Assessment, Flag, Outcome};
use clearway_course::work::{Attempt, Marked, Work, WorkFile};

use super::result::ProgramResult;

/// `mark` marks the program that some of the student's files make.
pub fn mark(work: &Work, several: Several, mark: &dyn Fn(&[&WorkFile]) -> Marked) -> Marked {
    let is_a_report =
        |file: &WorkFile| names::has_extension(&file.file.place, &["csv", "html", "json", "xml"]);
    if work.who.layout == Layout::Files && work.files.iter().all(is_a_report) {
        let set_aside = (0..work.files.len()).map(|it| (it, "it is not a program".to_owned()));
        return Marked {
            is_instructors: true,
            set_aside: set_aside.collect(),
            ..Marked::default()
        };
    }

    let all = split(work);
    let is_best_wanted = several == Several::Best && all.len() > 1;
    let mut tried: Vec<Option<Marked>> =
        all.iter().map(|it| is_best_wanted.then(|| mark(it))).collect();
    let attempts: Vec<Attempt> =
        (0..all.len()).map(|it| describe(it, &all[it], tried[it].as_ref())).collect();
    let digests: Vec<u64> = attempts.iter().map(|attempt| attempt.digest).collect();
    // One that cannot be marked may be the best.
    let chosen = match tried.iter().flatten().position(|marked| marked.result.percent.is_none()) {
        Some(unmarked) => vec![unmarked],
        None => work.choose(several, attempts),
    };

    let mut marked = match chosen[..] {
        [only] => tried[only].take().unwrap_or_else(|| mark(&all[only])),
        _ => ambiguous(chosen.len()).into(),
    };
    let counted = || chosen.iter().flat_map(|&attempt| &all[attempt]);
    marked.result.files = counted().map(|it| it.file.shown.clone()).collect();
    for (index, file) in work.files.iter().enumerate() {
        let is_it = |other: &&WorkFile| std::ptr::eq(*other, file);
        let own = all.iter().position(|files| files.iter().any(is_it));
        let why = match own {
            Some(own) if chosen.contains(&own) => continue,
            Some(own) if chosen.iter().any(|&it| digests[it] == digests[own]) => {
                "it is the same as the attempt that counts"
            }
            Some(_) => {
                marked.result.flag(Flag::OTHER_ATTEMPT);
                "another attempt counts"
            }
            None => "it is not a program",
        };
        marked.set_aside.push((index, why.to_owned()));
    }
    marked
}

/// The files of each attempt. One with only notes or pictures is left out beside one with a program.
fn split<'a>(work: &'a Work) -> Vec<Vec<&'a WorkFile<'a>>> {
    let attempt = |file: &&'a WorkFile| file.handed_in.attempt(file.file);
    let mut files: Vec<&WorkFile> = work.files.iter().collect();
    files.sort_by_key(attempt);
    let chunks = files.chunk_by(|one, next| attempt(one) == attempt(next));
    let mut all: Vec<Vec<&WorkFile>> = chunks.map(<[_]>::to_vec).collect();
    let has_a_program = |files: &Vec<&WorkFile>| {
        files.iter().any(|it| names::may_be_a_program(it.own_name().trim_end_matches(".txt")))
    };
    if all.iter().any(has_a_program) {
        all.retain(has_a_program);
        return all;
    }
    vec![files]
}

fn describe(index: usize, files: &[&WorkFile], marked: Option<&Marked>) -> Attempt {
    // A site may number a file that is handed in again, so the names do not count.
    let (mut digests, mut modified) = (Vec::new(), None);
    for content in files.iter().map(|file| file.read()) {
        modified = modified.max(content.as_ref().ok().and_then(|content| content.modified));
        digests.push(digest(content.map(|content| content.bytes)));
    }
    digests.sort_unstable();
    Attempt {
        index,
        digest: digest(digests),
        order: files.iter().filter_map(|file| file.handed_in.order).max(),
        modified,
        is_late: files.iter().any(|file| file.handed_in.is_late),
        percent: marked.and_then(|marked| marked.result.percent).unwrap_or_default(),
        passed: marked.is_some_and(|marked| marked.result.passed),
    }
}

fn ambiguous(attempts: usize) -> Assessment {
    let reason = format!("{} differ, so none is marked", counted(attempts, "attempt"));
    Assessment {
        flags: vec![Flag::SEVERAL_FILES],
        breakdown: Some(Arc::new(ProgramResult::default().breakdown())),
        ..Assessment::new(Outcome::Ambiguous, reason)
    }
}
