//! The file that `replay` writes. `tests/browser/` opens it.

use crate::support::TestDir;

#[test]
fn the_samples_make_small_pages_that_need_no_network() {
    let dir = TestDir::new();
    for files in [
        "starfleet replay starfleet/example-2.field starfleet/example-2.script",
        "turtle replay turtle/classic.json turtle/classic.actions",
        "bulldozer replay bulldozer/standard.map bulldozer/standard.commands",
    ] {
        let ran = dir.run(&format!("{files} --best --output page.html"));
        assert_eq!((ran.status, ran.out.as_str(), ran.err.as_str()), (0, "", ""));
        let page = dir.read("page.html").replace("http://www.w3.org/2000/svg", "");
        assert!(
            page.len() < 200_000
                && !page.contains("http:")
                && !page.contains("https:")
                && page.contains("The best script")
        );
    }
}

#[test]
fn the_file_grows_with_the_steps_and_not_with_the_area() {
    let dir = TestDir::new();
    let size = |side: usize, steps: usize| {
        dir.write("map", format!("{}\n", "o".repeat(side)).repeat(side));
        dir.pipe(&"a 1\n".repeat(steps), "bulldozer replay map - --output - --time-limit 0")
            .out
            .len()
    };
    assert!(size(200, 100).abs_diff(size(1000, 100)) < 1000);
    assert!(size(1000, 900) - size(1000, 100) < 800 * 300);
}

#[test]
fn too_long_a_run_and_an_input_as_output_are_refused() {
    let dir = TestDir::new();
    let replay = |actions: usize| {
        dir.pipe(&"r".repeat(actions), "turtle replay turtle/classic.json - -o page.html")
    };
    replay(10_001).assert_refused("limit of 10000 steps");
    assert!(!dir.path("page.html").exists());
    assert_eq!(replay(10_000).status, 0);
    dir.run("turtle replay turtle/classic.json turtle/classic.actions -o turtle/../turtle/classic.actions").assert_refused("inputs");
}

#[test]
fn with_no_best_run_the_page_is_still_made() {
    let ran = TestDir::new()
        .run("starfleet replay starfleet/example-4.field starfleet/example-4.script --best -o -");
    assert!(
        ran.status == 0
            && ran.out.contains(r#""best":null"#)
            && ran.err.contains("cannot both be reached"),
        "{}",
        ran.err
    );
}
