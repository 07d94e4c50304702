//! A roster or an exceptions file is read whole, or refused.

use serde_json::json;

use crate::archives::zipped;
use crate::grade::{BEST, dir_with, rows};
use crate::reports::records;
use crate::support::TestDir;

const GRADE: &str = "starfleet grade field class";

fn class() -> TestDir {
    dir_with(&[("class/ilse_4101_900_a.txt", BEST), ("class/bea_4103_902_a.txt", BEST)])
}

/// A workbook with these sheets. A cell that begins with `<` is XML, and any other is text.
fn workbook(sheets: &[&[&[&str]]]) -> Vec<u8> {
    const RELATIONS: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let (mut parts, mut list, mut links) = (Vec::new(), String::new(), String::new());
    for (number, sheet) in (1..).zip(sheets) {
        let cell = |text: &&str| match text.starts_with('<') {
            true => format!("<c>{text}</c>"),
            false => format!(r#"<c t="inlineStr"><is><t>{text}</t></is></c>"#),
        };
        let row =
            |cells: &&[&str]| format!("<row>{}</row>", String::from_iter(cells.iter().map(cell)));
        let data = String::from_iter(sheet.iter().map(row));
        parts.push((
            format!("xl/worksheets/{number}.xml"),
            format!("<worksheet><sheetData>{data}</sheetData></worksheet>"),
        ));
        list += &format!(r#"<sheet name="S{number}" sheetId="{number}" r:id="r{number}"/>"#);
        links += &format!(
            r#"<Relationship Id="r{number}" Type="{RELATIONS}/worksheet" Target="worksheets/{number}.xml"/>"#
        );
    }
    let book = format!(
        r#"<Relationship Id="r" Type="{RELATIONS}/officeDocument" Target="xl/workbook.xml"/>"#
    );
    parts.push(("_rels/.rels".into(), format!("<Relationships>{book}</Relationships>")));
    parts.push((
        "xl/_rels/workbook.xml.rels".into(),
        format!("<Relationships>{links}</Relationships>"),
    ));
    parts.push((
        "xl/workbook.xml".into(),
        format!(r#"<workbook xmlns:r="{RELATIONS}"><sheets>{list}</sheets></workbook>"#),
    ));
    zipped(&parts)
}

#[test]
fn a_quote_without_its_partner_is_an_error_at_its_line() {
    let dir = class();
    for (text, place) in [
        ("student,mark,note\n4101,5,\"Late, but agreed\n4103,EX,In hospital\n", "x.csv:2:8"),
        ("student;mark;note\n4101;5;\"Late\n4103;EX;\"In hospital\"\n", "x.csv:2:8"),
        ("student,mark,note\n4101,5,\"Late\n4103,EX,In hospital\"\n", "x.csv:2:1"),
        ("student,note,mark\n4101,Late\",5\n", "x.csv:2:10"),
        ("\"student,mark\n4101,5\n", "x.csv:1:1"),
    ] {
        dir.write("x.csv", text).run(&format!("{GRADE} --exceptions x.csv")).assert_refused(place);
    }
    for text in [
        "Name,ID\n\"Varga, Ilse,4101\n\"Lund, Bea\",4103\n",
        "Name,ID\n\"Varga, Ilse,4101\nLund Bea\",4103\n",
        "Student,ID,Section\n\"Varga, Ilse,4101,A\nBea,4103,A\n",
        "Identifier,Full name,Status,Grade\nParticipant 1,\"Ilse,Done,\nParticipant 2,Bea,Done,\n",
    ] {
        dir.write("x.csv", text).run(&format!("{GRADE} --roster x.csv")).assert_refused("x.csv:2:");
    }

    dir.write(
        "x.csv",
        "student,note\n4101,\"A \"\"fine\"\" try,\nand more\"\n4103,\"Good\" work\n",
    );
    let notes = rows(&dir, &format!("{GRADE} --exceptions x.csv"), &["note"]);
    assert_eq!(notes, json!([["Good work"], ["A \"fine\" try,\nand more"]]));
}

#[test]
fn a_workbook_is_read_as_its_csv_would_be() {
    let dir = class();
    let roster: &[&[&str]] =
        &[&["Name", "Canvas ID"], &["Varga, Ilse", "<v>4101</v>"], &["Lund, Bea", "<v>4103</v>"]];
    let exceptions: &[&[&str]] =
        &[&["student", "mark"], &["<v>4101</v>", "<f>A1</f><v>7.300000000000001</v>"]];
    dir.write("r.xlsx", workbook(&[&[&["Ask Sam"]], roster]))
        .write("x.XLSX", workbook(&[exceptions]));
    let grade = format!("{GRADE} --roster r.xlsx --exceptions x.XLSX");
    assert_eq!(
        rows(&dir, &grade, &["name", "mark"]),
        json!([["Lund, Bea", 100.0], ["Varga, Ilse", 7.3]])
    );

    dir.write("x.XLSX", workbook(&[exceptions, exceptions]))
        .run(&grade)
        .assert_refused("x.XLSX[S1] and x.XLSX[S2]");
    let never_worked_out: &[&[&str]] = &[&["student", "mark"], &["4101", "<f>3+4</f>"]];
    dir.write("x.XLSX", workbook(&[never_worked_out]))
        .run(&grade)
        .assert_refused("`=3+4` is not a mark");
    dir.run(&format!("{GRADE} --exceptions percent.xlsx")).assert_refused("`75%` is not a mark");
    dir.write("x.XLSX", "student,mark\n").run(&grade).assert_refused("cannot read the workbook");
}

#[test]
fn a_worksheet_whose_columns_were_moved_is_filled_in() {
    let sheet = "Grade,Full name,Maximum Grade,Status,Feedback comments,Identifier,Email address\n\
                 ,Ilse Varga,20.00,Submitted for grading,,Participant 71,i@x.org\n";
    let dir = dir_with(&[
        ("sheet.csv", sheet),
        ("class/Ilse Varga_71_assignsubmission_file/a.txt", BEST),
    ]);
    let written = records(&dir.run(&format!("{GRADE} --roster sheet.csv --format moodle")).out);
    assert_eq!([&written[1][0], &written[1][5]], ["20.00", "Participant 71"]);
    assert!(written[1][4].starts_with("<p>cleared"), "{written:?}");
}

#[test]
fn the_exceptions_file_is_found_or_its_near_miss_is_refused() {
    let excuse = || workbook(&[&[&["student", "mark"], &["4101", "EX"]]]);
    let with = |names: &[&str]| {
        let dir = class();
        assert_eq!(dir.run("starfleet assign week field").status, 0);
        for name in names {
            let content =
                if name.ends_with("xlsx") { excuse() } else { "student,mark\n4101,EX\n".into() };
            dir.write(&format!("week/{name}"), content);
        }
        dir.run("starfleet grade week class")
    };
    for names in [
        &["Exceptions.CSV"][..],
        &["exceptions.xlsx", "~$exceptions.xlsx"],
        &["exceptions.csv", "exceptions.csv~"],
    ] {
        assert!(with(names).out.contains("excused"), "{names:?}");
    }
    for name in [
        "exceptions.csv.txt",
        "exceptions (1).csv",
        "exeptions.csv",
        "exceptions.ods",
        "Copy of exceptions.csv",
    ] {
        with(&[name]).assert_refused(name);
    }
    with(&["exceptions.csv", "exceptions.xlsx"]).assert_refused("has both");
}
