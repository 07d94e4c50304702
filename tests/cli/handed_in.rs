//! Work as students really send it, and feedback that they can open.

use serde_json::json;

use crate::archives::{unzipped, zipped};
use crate::grade::{BEST, dir_with, rows};
use crate::support::TestDir;

/// `beta` is the best script for both puzzles. `gamma` solves only `maze`, and `delta` only `pit`.
fn two_puzzles(files: &[(&str, &str)]) -> TestDir {
    let dir = dir_with(files);
    dir.write("maze.txt", "z.z")
        .write("pit.txt", "z\n.\nz")
        .run("starfleet assign week maze.txt pit.txt");
    dir
}

#[test]
fn each_section_of_a_file_is_a_script() {
    let dir = two_puzzles(&[
        (
            "class/a/maze.txt",
            "# by me\n\n# puzzle: maze\ngamma\n\n\n# Puzzle = PIT\n```\ndelta\n```\n\n",
        ),
        ("class/b.txt", "# puzzle: maze\n```text\nbeta\n```\n"),
        ("class/c.txt", "# puzzle: maze\ngamma\n# puzzle: pit\n```\nnorth\ndleta\n```\n"),
        ("class/d.txt", "# puzzle: maze\ngamma\n# puzzle: maze\ndelta\n"),
        ("class/e/maze.txt", "delta\n# puzzle: maze\ngamma\n"),
    ]);
    let found = rows(&dir, "starfleet grade week class", &["percent", "flags"]);
    assert_eq!(
        found,
        json!([[100.0, []], [50.0, []], [50.0, []], [null, ["several-files"]], [33.3, []]])
    );
    let report = dir.run("starfleet grade week class --format json").json();
    assert!(
        report["submissions"][2]["feedback"].as_str().unwrap().contains("pit: line 6, column 1")
    );
    assert_eq!(
        json!([report["submissions"][0]["files"].as_array().unwrap().len(), report["set_aside"]]),
        json!([1, []])
    );
}

#[test]
fn scripts_under_each_others_names_are_flagged() {
    let dir = two_puzzles(&[
        ("class/a/maze.txt", "delta"),
        ("class/a/pit.txt", "gamma"),
        ("class/b/pit.txt", "gamma"),
        ("class/c/maze.txt", "gamma"),
        ("class/c/pit.txt", "gamma"),
        ("class/d/pit.txt", "alpha"),
    ]);
    assert_eq!(
        rows(&dir, "starfleet grade week class", &["percent", "flags"]),
        json!([[0.0, ["swapped"]], [0.0, ["swapped"]], [50.0, []], [0.0, []]])
    );
}

#[test]
fn a_hidden_folder_is_litter_unless_it_is_named() {
    let files = [
        ("a/r.txt", BEST),
        ("a/.ipynb_checkpoints/r.txt", "delta"),
        (".trash/r.txt", BEST),
        ("b/r.txt", BEST),
    ];
    let dir = dir_with(&[]);
    for (name, text) in files {
        dir.write(&format!(".class/{name}"), text);
    }
    dir.write(".class.zip", zipped(&files));
    for class in [".class", ".class.zip"] {
        assert_eq!(
            rows(&dir, &format!("starfleet grade field {class}"), &["name", "percent"]),
            json!([["a", 100.0], ["b", 100.0]])
        );
    }
}

#[test]
fn canvas_gets_feedback_of_the_kind_that_each_student_handed_in() {
    let dir = two_puzzles(&[
        ("class/b_2_12_w.pdf", "%PDF-1.4"),
        ("class/c_3_13_w.rtf", "{\\rtf1 beta}"),
        ("class/d_4_14_w.png", "x"),
        ("class/e_5_15_w.png", "x"),
        ("class/e_5_16_notes.md", "Hello"),
    ]);
    dir.write("class/a_1_11_w.docx", zipped(&[("word/document.xml", "<w/>")]));
    let ran = dir.run("starfleet grade week class --feedback out");
    assert!(
        ran.out.contains("a_1_11_w.docx is a Word file")
            && !ran.out.lines().nth(1).unwrap().contains("no script was handed in")
    );
    assert!(ran.err.contains("send the page of feedback yourself to: d\n"), "{ran:#?}");

    let parts = unzipped(std::fs::read(dir.path("out/a_1_11_w.docx")).unwrap());
    assert!(
        parts.len() == 3 && parts.iter().all(|(_, xml)| roxmltree::Document::parse(xml).is_ok())
    );
    assert!(parts[2].1.contains("is a Word file"));
    assert!(
        dir.read("out/c_3_13_w.rtf").starts_with("{\\rtf1")
            && dir.read("out/d_4.html").contains("picture")
    );
    assert!(dir.read("out/e_5_16_notes.md").starts_with("# week: "));
    let pdf = std::fs::read(dir.path("out/b_2_12_w.pdf")).unwrap();
    // One character for each byte, so that the offsets hold.
    let pdf: String = pdf.iter().map(|&byte| char::from(byte & 0x7f)).collect();
    let table = &pdf[pdf.lines().nth_back(1).unwrap().parse().unwrap()..];
    for (number, entry) in (1..).zip(table.lines().skip(3).take_while(|line| *line != "trailer")) {
        assert!(pdf[entry[..10].parse().unwrap()..].starts_with(&format!("{number} 0 obj")));
    }
    assert!(table.starts_with("xref\n0 6\n") && pdf.contains("a PDF file"));
}

#[test]
fn a_row_of_the_page_opens_to_show_the_script() {
    let page = dir_with(&[("class/a.txt", "\nbeta # <mine>\n")])
        .run("starfleet grade field class --format html")
        .out;
    assert!(
        page.contains(">\n</span><span class=\"\">beta # &lt;mine&gt;\n</span></pre></details>"),
        "{page}"
    );
}
