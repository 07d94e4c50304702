//! Prints the figures of `grade` for classes of programs and of tests in `docs/performance.md`. It needs
//! bubblewrap and the three languages. An argument names another build of Clearway to time.

#[expect(dead_code, reason = "the other benchmarks use the rest")]
mod support;

use support::{Bench, CLEARWAY, Dice};

/// What a right program is run on.
const RUNS: usize = 150;
const C: &str = include_str!("../examples/submissions/threestudent_103_9003_mines.c");
const JAVA: &str = include_str!("../examples/submissions/twostudent_LATE_102_9002_Main-1.java");
const PYTHON: &str = include_str!("../examples/submissions/onestudent_101_9001_main.py");
const STUDENTS: usize = 8;

fn main() {
    let other = std::env::args().skip(1).find(|word| !word.starts_with('-'));
    let clearway = other.as_deref().unwrap_or(CLEARWAY);
    println!("| language | `grade`, for each student | `xargs` | ratio | marking again |");
    println!("|---|--:|--:|--:|--:|");
    let right_c = C.replace("- 2 * moves", "- (2 * moves < 3 * count ? 2 * moves : 3 * count)");
    time(clearway, ("C", "main.c", "//"), &right_c, ["cc -o program main.c", "./program"]);
    time(
        clearway,
        ("Python", "main.py", "#"),
        PYTHON,
        ["ln -s $(python3 -c 'import sys; print(sys.executable)') program", "./program main.py"],
    );
    time(clearway, ("Java", "Main.java", "//"), JAVA, ["javac Main.java", "java Main"]);
    time_tests(clearway);
}

/// Each student has 20 tests of their own. Nearly all are valid, so every wrong program is run on them.
fn time_tests(clearway: &str) {
    const STEPS: [&str; 6] = ["alpha", "beta north", "gamma", "east delta", "south", "west"];
    let (bench, mut dice) = (Bench::new(), Dice(1));
    std::fs::create_dir(bench.path("class")).unwrap();
    for student in 0..1000 {
        let mut file = String::new();
        for _ in 0..20 {
            let field = String::from_utf8(dice.grid(5, b"....mz")).unwrap();
            let script = [(); 6].map(|()| STEPS[dice.below(STEPS.len())]).join("\n");
            file += &format!("===\n--- field\n{field}--- script\n{script}\n--- result\nfail (0)\n");
        }
        bench.write(&format!("class/s{student}.txt"), file);
    }
    bench.race(1, [&[clearway, "starfleet", "assign", "week", "--task", "tests", "--seed", "1"]]);
    let [seconds] =
        bench.race(1, [&[clearway, "grade", "week", "class", "--output", "marks.json"]]);
    println!("\n1,000 students' tests: {seconds:.2} s");
}

/// The yardstick builds one program, and runs it on one small case as often as the class needs.
fn time(
    clearway: &str,
    (language, file, comment): (&str, &str, &str),
    source: &str,
    [build, run]: [&str; 2],
) {
    let bench = Bench::new();
    for student in 0..STUDENTS {
        std::fs::create_dir_all(bench.path(&format!("class/s{student}"))).unwrap();
        bench
            .write(&format!("class/s{student}/{file}"), format!("{source}\n{comment} {student}\n"));
    }
    for (name, text) in [(file, source), ("field", "z\n"), ("script", "gamma\n")] {
        bench.write(name, text);
    }
    bench.race(
        1,
        [
            &[clearway, "starfleet", "assign", "week", "--task", "program", "--seed", "1"],
            &["sh", "-c", build],
        ],
    );
    let cores = std::thread::available_parallelism().unwrap();
    let xargs = format!("seq {} | xargs -P {cores} -I@ {run} field script", STUDENTS * RUNS);
    let grade = [clearway, "grade", "week", "class", "--output", "marks.json"];
    let [yardstick, first, again] =
        bench.race(1, [&["sh", "-c", &xargs], &grade, &grade]).map(|it| it / STUDENTS as f64);
    assert!(!std::fs::read_to_string(bench.path("marks.json")).unwrap().contains(r#""mark":null"#));
    println!(
        "| {language} | {first:.2} s | {yardstick:.2} s | {:.2} | {again:.3} s |",
        first / yardstick
    );
}
