//! Prints the table of the speed and memory of `run`, `grade` and `verify` in `docs/performance.md`.

mod support;

use std::fmt::Write;

use support::{Bench, CLEARWAY, Dice};

fn main() {
    let bench = Bench::new();
    println!("| work | time | yardstick | ratio | target | peak memory | allowed |");
    println!("|---|--:|--:|--:|--:|--:|--:|");
    start_up(&bench);
    transcript(&bench);
    turtle(&bench);
    bulldozer(&bench);
    grade(&bench);
    assignment(&bench);
    verify(&bench);
}

fn print_row(
    bench: &Bench,
    work: &str,
    input_bytes: usize,
    rounds: usize,
    [ours, yardstick]: [&[&str]; 2],
    target: f64,
) {
    let [time, yardstick_time] = bench.race(rounds, [ours, yardstick]).map(|seconds| seconds * 1e3);
    let peak =
        bench.peak_megabytes(ours).map_or("needs GNU time".into(), |peak| format!("{peak:.0} MB"));
    let (ratio, allowed) = (time / yardstick_time, 4.0 * input_bytes as f64 / 1e6 + 20.0);
    println!(
        "| {work} | {time:.2} ms | {yardstick_time:.2} ms | {ratio:.2} | {target} | {peak} | {allowed:.0} MB |"
    );
}

fn start_up(bench: &Bench) {
    let size = bench.write("field", include_str!("../tests/cases/starfleet/example-2.field"))
        + bench.write("script", include_str!("../tests/cases/starfleet/example-2.script"));
    let commands: [&[&str]; 2] =
        [&[CLEARWAY, "starfleet", "field", "script"], &["/bin/cat", "field", "script"]];
    print_row(
        bench,
        "whole process on a small case, against `cat` of its files",
        size,
        1001,
        commands,
        2.5,
    );
}

fn transcript(bench: &Bench) {
    let mut dice = Dice(1);
    let mut field = dice.grid(1001, b".");
    let mut mines = 0;
    while mines < 100_000 {
        let index = dice.below(field.len());
        if field[index] == b'.' {
            field[index] = b"YZ"[dice.below(2)];
            mines += 1;
        }
    }
    let steps = ["alpha north", "east beta", "gamma south", "west delta"].iter().cycle().take(50);
    let size = bench.write("field", field)
        + bench.write("script", steps.copied().collect::<Vec<_>>().join("\n"));
    let ours = [CLEARWAY, "starfleet", "field", "script"];
    bench.write("transcript", bench.command(&ours).output().unwrap().stdout);
    let work = "50 steps on 1001 x 1001 with 100,000 mines, against `cat` of the transcript";
    print_row(bench, work, size, 21, [&ours, &["cat", "transcript"]], 1.5);
}

fn turtle(bench: &Bench) {
    let mut dice = Dice(2);
    let mines: Vec<_> = (0..1000)
        .map(|_| {
            format!(r#"{{"X": {}, "Y": {}}}"#, dice.below(1_000_000_000), dice.below(1_000_000_000))
        })
        .collect();
    let settings = format!(
        r#"{{"FieldWidth": 1e9, "FieldHeight": 1e9, "InitCoordinate": {{"X": 5e8, "Y": 5e8}}, "InitDirection": "N",
            "ExitCoordinate": {{"X": 0, "Y": 0}}, "MineCoordinates": [{}]}}"#,
        mines.join(",")
    );
    let settings_size = bench.write("settings", settings);
    let (letters, words) = (&["m", "m", "r"][..], &["m", "m", "r", "mm ", "r "][..]);
    let styles = [
        ("in one word", letters, usize::MAX),
        ("in short words", words, usize::MAX),
        ("in lines of 80", letters, 81),
        ("in lines of 4", letters, 5),
    ];
    for (style, pieces, line_length) in styles {
        let mut actions = String::new();
        while actions.len() < 50_000_000 {
            let ends_line = actions.len() % line_length == line_length - 1;
            actions.push_str(if ends_line { "\n" } else { pieces[dice.below(pieces.len())] });
        }
        let size = settings_size + bench.write("actions", actions);
        let commands: [&[&str]; 2] =
            [&[CLEARWAY, "turtle", "settings", "actions"], &["wc", "-w", "actions"]];
        print_row(
            bench,
            &format!("50 MB of random turtle actions {style}, against `wc -w`"),
            size,
            5,
            commands,
            2.0,
        );
    }
}

fn bulldozer(bench: &Bench) {
    let mut dice = Dice(3);
    let map_size = bench.write("map", dice.grid(2000, b"oooooorrrt"));
    // A clockwise tour, each leg to a random stop on the far half of the site.
    let mut tour = |commands: usize| {
        let (mut text, mut at) = (String::new(), [-1, 0]);
        for leg in 0..commands / 2 {
            let stop = dice.below(1000) as i64 + if leg % 4 < 2 { 1000 } else { 0 };
            writeln!(text, "a {}\nr", std::mem::replace(&mut at[leg % 2], stop).abs_diff(stop))
                .unwrap();
        }
        text
    };
    let size = map_size + bench.write("million", tour(1_000_000));
    bench.write("tenth", tour(100_000));
    let commands: [&[&str]; 2] = [
        &[CLEARWAY, "bulldozer", "--exit-code", "map", "million"],
        &[CLEARWAY, "bulldozer", "--exit-code", "map", "tenth"],
    ];
    print_row(
        bench,
        "a million bulldozer commands on 2000 x 2000, against 100,000",
        size,
        7,
        commands,
        12.0,
    );
}

fn grade(bench: &Bench) {
    let reference = include_str!("../tests/cases/starfleet/example-2.script");
    let mut size = bench.write("field", include_str!("../tests/cases/starfleet/example-2.field"))
        + bench.write("reference", reference);
    std::fs::create_dir(bench.path("class")).unwrap();
    let mut dice = Dice(6);
    let files: Vec<String> = (0..10_000)
        .map(|student| format!("class/student{student}_{student}_1_script.txt"))
        .collect();
    for file in &files {
        // Most are the reference with one line changed.
        let mut lines: Vec<&str> = reference.lines().collect();
        lines[dice.below(8)] = ["north", "gama", "", "delta", "west", "south"][dice.below(6)];
        size += bench.write(file, lines.join("\n"));
    }
    let cat: Vec<&str> = std::iter::once("cat").chain(files.iter().map(String::as_str)).collect();
    for format in ["table", "json"] {
        let ours = [
            CLEARWAY,
            "starfleet",
            "grade",
            "field",
            "class",
            "--reference",
            "reference",
            "--format",
            format,
        ];
        print_row(
            bench,
            &format!("`grade` of 10,000 submissions as {format}, against `cat` of them"),
            size,
            11,
            [&ours, &cat],
            2.0,
        );
    }
}

fn output_of(bench: &Bench, words: &[&str]) -> Vec<u8> {
    let output = bench.command(words).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}

fn assignment(bench: &Bench) {
    let rows = (0..1000).map(|student| format!("Student {student},{student}\n"));
    bench.write("roster.csv", "Name,ID\n".to_owned() + &rows.collect::<String>());
    let assign = "starfleet assign week --seed 1 --difficulty medium,medium,medium,medium,medium \
                  --roster roster.csv --own-fields";
    output_of(bench, &[CLEARWAY].into_iter().chain(assign.split(' ')).collect::<Vec<_>>());
    let (mut files, mut size, mut dice) = (Vec::new(), 0, Dice(7));
    for student in 0..1000 {
        std::fs::create_dir_all(bench.path(&format!("work/{student}"))).unwrap();
        for puzzle in 1..=5 {
            let field = format!("week/fields/{student}/q{puzzle}.txt");
            let mut script = output_of(bench, &[CLEARWAY, "starfleet", "solve", &field]);
            // A third of the scripts fail, and are then tried on classmates' fields too.
            if dice.below(3) == 0 {
                script.splice(0..0, *b"west\n");
            }
            let path = format!("work/{student}/q{puzzle}.txt");
            size += bench.write(&path, script) + std::fs::read(bench.path(&field)).unwrap().len();
            files.extend([field, path]);
        }
    }
    let cat: Vec<&str> = std::iter::once("cat").chain(files.iter().map(String::as_str)).collect();
    let ours = [CLEARWAY, "starfleet", "grade", "week", "work", "--format", "csv"];
    let work =
        "`grade` of 1,000 students on five fields of their own, against `cat` of all the files";
    print_row(bench, work, size, 11, [&ours, &cat], 3.0);
}

fn verify(bench: &Bench) {
    // It starts as slowly as a quick program in Java or Python.
    bench.write("program.sh", format!("sleep 0.05; exec {CLEARWAY} starfleet \"$1\" \"$2\""));
    let size = bench.write("field", "z") + bench.write("script", "gamma");
    let ours = [CLEARWAY, "starfleet", "verify", "--format", "json", "--", "sh", "program.sh"];
    let report: serde_json::Value = serde_json::from_slice(&output_of(bench, &ours)).unwrap();
    let cores = std::thread::available_parallelism().unwrap();
    let xargs =
        format!("seq {} | xargs -P {cores} -n 1 sh program.sh field script", report["runs"]);
    let work = "`verify` of a program that takes 50 ms, against `xargs -P` for as many runs";
    print_row(bench, work, size, 3, [&ours, &["sh", "-c", &xargs]], 1.2);
}
