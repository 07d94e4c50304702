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
    edited_workbook(sheets, "", "")
}

/// The same, with `new` in place of `old` in its XML.
fn edited_workbook(sheets: &[&[&[&str]]], old: &str, new: &str) -> Vec<u8> {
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
    parts.iter_mut().for_each(|(_, xml)| *xml = xml.replace(old, new));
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
        .assert_refused("`=3+4` in cell B2");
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

const EXPORT: &str = "Student,ID,SIS User ID,SIS Login ID,Section,Lab (7)\nPoints Possible,,,,,20\n\
    \"Varga, Ilse\",4101,s1,ivarga,A,\n\"Lund, Bea\",4103,s3,blund,A,\n";

#[test]
fn tables_that_are_pasted_together_are_read_whole() {
    let dir = class();
    for text in [
        "student,mark\n4101,EX\nstudent,mark\n4103,5\n",
        "student,mark\n4101,EX\nNotes,Mark,late,Student\nOK,5,,4103\n",
        "Week 2\nmark,student\nEX,4101\n\n\u{FEFF}student;mark\n4103;5,0\n",
    ] {
        let marks =
            rows(dir.write("x.csv", text), &format!("{GRADE} --exceptions x.csv"), &["mark"]);
        assert_eq!(marks, json!([[5.0], [null]]), "{text}");
    }
    dir.write("r.csv", "Name,ID\nIlse Varga,4101\nID,Surname,First name\n4103,Lund,Bea\n");
    let names = rows(&dir, &format!("{GRADE} --roster r.csv"), &["name"]);
    assert_eq!(names.to_string().matches(' ').count(), 2, "{names}");

    dir.write("x.csv", "4101,EX\nstudent,mark\n4103,5\n")
        .run(&format!("{GRADE} --exceptions x.csv"))
        .assert_refused("x.csv:1:1");
    dir.write("r.csv", "Ann Lee,4100\nName,ID\nBea Lund,4103\n");
    assert!(dir.run(&format!("{GRADE} --roster r.csv")).err.contains("r.csv:1:1"));
}

#[test]
fn a_suggested_line_settles_the_row_when_it_is_added_to_the_file() {
    let dir = class();
    dir.write("class/bea_LATE_4103_903_a.txt", "delta\nbeta\n");
    let grade = format!("{GRADE} --exceptions x.csv");
    for text in ["work,note,student\n", "student,mark\n4101,3\nnote;work;student\n"] {
        let asked = rows(dir.write("x.csv", text), &grade, &["to_settle"]);
        let line = asked[0][0][0].as_str().unwrap().split('`').nth(1).unwrap();
        dir.write("x.csv", format!("{text}{line}\n"));
        assert_eq!(rows(&dir, &grade, &["mark"])[0][0], 100.0, "{line}");
    }
}

#[test]
fn a_decimal_comma_without_its_quotes_is_an_error_and_a_spare_comma_is_not() {
    let dir = class();
    let grade = format!("{GRADE} --exceptions x.csv");
    dir.write("x.csv", "student,adjust,late,note\n4101,1,5,,\n")
        .run(&grade)
        .assert_refused("x.csv:2:1");
    dir.write("x.csv", "student,note,entry\n4101,Ill, agreed,\n")
        .run(&grade)
        .assert_refused("x.csv:2:1");
    assert_eq!(rows(dir.write("x.csv", "student,mark\n4101,5,,,\n"), &grade, &["mark"])[1][0], 5.0);
}

#[test]
fn a_mark_may_have_any_decimals_unless_they_could_be_thousands() {
    let dir = class();
    let grade = format!("{GRADE} --exceptions x.csv");
    dir.write("x.csv", "student,mark\n4101,7.125\n4103,6.666666667\n");
    assert_eq!(rows(&dir, &grade, &["mark"]), json!([[6.67], [7.13]]));
    dir.run(&format!("{grade} --points 8000")).assert_refused("thousands");
    dir.write("x.xlsx", workbook(&[&[&["student", "mark"], &["4101", "<v>7.125</v>"]]]));
    assert_eq!(
        rows(&dir, &format!("{GRADE} --exceptions x.xlsx --points 8000"), &["mark"])[1][0],
        7.13
    );
}

#[test]
fn a_workbook_is_read_as_it_looks() {
    let dir = class();
    let grade = format!("{GRADE} --exceptions x.xlsx");
    let excuse: &[&[&str]] = &[&["student", "mark"], &["4101", "EX"], &["4103"]];
    let merged = r#"</sheetData><mergeCells><mergeCell ref="B2:B3"/></mergeCells>"#;
    dir.write("x.xlsx", edited_workbook(&[excuse], "</sheetData>", merged));
    assert_eq!(rows(&dir, &grade, &["outcome"]), json!([["excused"], ["excused"]]));

    let hide_first =
        |sheets| edited_workbook(sheets, r#"name="S1""#, r#"name="S1" state="hidden""#);
    let (other, other_headings) =
        ([excuse, &[&["student", "mark"], &["4103", "5"]]], [excuse, &[&["who"]]]);
    assert_eq!(
        rows(dir.write("x.xlsx", hide_first(&other)), &grade, &["mark"]),
        json!([[5.0], [100.0]])
    );
    assert!(dir.run(&grade).err.contains("x.xlsx[S1] is hidden"));
    dir.write("x.xlsx", hide_first(&other_headings))
        .run(&grade)
        .assert_refused("no column `student`");

    let sum: &[&[&str]] = &[&["student", "mark"], &["4101", "<f>9+8</f><v>0</v>"]];
    let uncalculated =
        edited_workbook(&[sum], "</sheets>", r#"</sheets><calcPr fullCalcOnLoad="1"/>"#);
    dir.write("x.xlsx", uncalculated).run(&grade).assert_refused("cell B2");
    let blank: &[&[&str]] = &[&["student", "mark"], &["4101", "<f>IF(1,T(1))</f><v></v>"]];
    dir.write("x.xlsx", edited_workbook(&[blank], "<c><f>", r#"<c t="str"><f>"#));
    assert_eq!(rows(&dir, &grade, &["mark"])[1][0], 100.0);
}

#[test]
fn both_halves_of_a_name_are_read() {
    let dir = dir_with(&[("class/Ilse Varga.txt", BEST)]);
    let grade = format!("{GRADE} --roster r.csv");
    for text in [
        "Last Name,Preferred/First Name\nVarga,Ilse\n",
        "Name,Surname\nIlse,Varga\n",
        "Name,Surname\nIlse Varga,Varga\n",
        "Apellido,Nombre\nVarga,Ilse\n",
        "Name,Vorname\nVarga,Ilse\n",
    ] {
        assert_eq!(
            rows(dir.write("r.csv", text), &grade, &["name", "flags"]),
            json!([["Ilse Varga", []]]),
            "{text}"
        );
    }
    dir.write("r.csv", "Last Name,Known-as name\nVarga,Ilse\n")
        .run(&grade)
        .assert_refused("`Known-as name`");
}

#[test]
fn a_worksheet_may_have_three_decimals_and_any_letter_case() {
    let sheet = "IDENTIFIER,FULL NAME,STATUS,GRADE,MAXIMUM GRADE,FEEDBACK COMMENTS\n\
                 Participant 71,Ilse Varga,Submitted for grading - 1 day 2 hours late,,20.000,\n";
    let dir =
        dir_with(&[("s.csv", sheet), ("class/Ilse Varga_71_assignsubmission_file/a.txt", BEST)]);
    let ran = dir.run(&format!("{GRADE} --roster s.csv --format moodle --late-penalty-per-day 10"));
    let written = records(&ran.out);
    assert_eq!(written[1][3], "16.00");
    assert!(written[1][5].contains("less 20% for 2 days late: 16 of 20"), "{written:?}");
}

#[test]
fn a_row_of_an_export_that_is_no_one_is_reported() {
    let dir = class();
    let ran = dir
        .write("r.csv", format!("{EXPORT}\"New, Kim\",,,,A,\n"))
        .run(&format!("{GRADE} --roster r.csv"));
    assert!(ran.err.contains("no Canvas ID") && ran.err.contains("r.csv:5:1"), "{ran:#?}");
}
