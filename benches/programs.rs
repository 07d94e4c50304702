//! Prints the table of `grade` for a class of programs in `docs/performance.md`. It needs bubblewrap and `cc`.

#[expect(dead_code, reason = "the other benchmarks use the rest")]
mod support;

use support::{Bench, CLEARWAY};

const STUDENTS: usize = 100;
/// What a right program is run on.
const RUNS: usize = 150;
const SAMPLE: &str = include_str!("../examples/submissions/threestudent_103_9003_mines.c");

fn main() {
    let bench = Bench::new();
    let right = SAMPLE.replace("- 2 * moves", "- (2 * moves < 3 * count ? 2 * moves : 3 * count)");
    // It starts as slowly as a quick program in Java or Python.
    let slow = right.replace("char **argv) {", "char **argv) {\nusleep(50000);");
    let source = |student: usize| format!("#include <unistd.h>\nint student = {student};\n{slow}");
    std::fs::create_dir(bench.path("class")).unwrap();
    for student in 0..STUDENTS {
        bench.write(&format!("class/s{student}.c"), source(student));
    }
    bench.write("field", "z\n");
    bench.write("script", "gamma\n");
    let assign = [CLEARWAY, "starfleet", "assign", "week", "--task", "program", "--seed", "1"];
    bench.race(1, [&assign, &["cc", "-O2", "-o", "program", "class/s0.c"]]);

    let cores = std::thread::available_parallelism().unwrap();
    let xargs = format!("seq {} | xargs -P {cores} -I@ ./program field script", STUDENTS * RUNS);
    let grade = [CLEARWAY, "starfleet", "grade", "week", "class", "--output", "marks.json"];
    let [yardstick, first, second] = bench.race(1, [&["sh", "-c", &xargs], &grade, &grade]);
    let marks = std::fs::read_to_string(bench.path("marks.json")).unwrap();
    assert_eq!(marks.matches(r#""outcome":"right""#).count(), STUDENTS);

    println!("| work | time | yardstick | ratio | target |");
    println!("|---|--:|--:|--:|--:|");
    let ratio = first / yardstick;
    println!(
        "| `grade`, against `xargs -P` for the same runs | {first:.1} s | {yardstick:.1} s | {ratio:.2} | 1.35 |"
    );
    let ratio = second / first;
    println!(
        "| `grade` again, against the first time | {second:.2} s | {first:.1} s | {ratio:.4} | 0.05 |"
    );
}
