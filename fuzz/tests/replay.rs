//! Every seed and every past finding, through the checks that the fuzzers run.

macro_rules! replay {
    ($($name:ident),*) => {
        $(#[test]
        fn $name() {
            let target = vouchsafe_fuzz::targets::$name::TARGET;
            let seeds = target.seeds();
            assert!(!seeds.is_empty());
            for seed in seeds {
                let is_taken = (target.check)(&seed);
                assert!(is_taken, "this seed no longer gets far: {}", seed.escape_ascii());
            }
            for finding in target.findings() {
                println!("{}", finding.escape_ascii());
                (target.check)(&finding);
            }
        })*

        #[test]
        fn every_program_is_replayed() {
            let programs = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/programs"));
            for program in programs.unwrap().map(|program| program.unwrap().path()) {
                assert!([$(stringify!($name)),*].iter().any(|name| program.file_stem().unwrap() == *name));
            }
        }
    };
}

replay!(
    mcp,
    frames,
    document_columns,
    document_values,
    ticket,
    folder_file,
    backup,
    import,
    transcript,
    round_trip,
    mirror_page,
    mirror_pass,
    rule_file,
    client_config,
    hook_input,
    git_files,
    model_reply
);

#[test]
fn an_episode_at_a_time_that_no_calendar_has_is_refused() {
    let check = vouchsafe_fuzz::targets::document_values::TARGET.check;
    let episode = include_str!("../seeds/document_values/summary.txt");
    assert!(!check(
        episode.replace("\"at\":1799900000000", &format!("\"at\":{}", i64::MAX)).as_bytes()
    ));
}
