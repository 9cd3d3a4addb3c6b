//! Facts that go stale with what they name.

use std::fs;

use serde_json::json;
use vouchsafe_core::crdt::{Freshness, Level, Provenance, TieKind};
use vouchsafe_core::freshness::SourceState;
use vouchsafe_core::memory::{Draft, Record, StaleReason, State};
use vouchsafe_core::owner::agents::GrantChange;
use vouchsafe_core::owner::decide::Decision;

use crate::code::Code;
use crate::laptop::Laptop;

const REFUNDS: &str = "Refunds are worked out in `src/pay.ts`.";
const PACKAGE: &str = r#"{"scripts": {"seed": "node a.js", "test": "vitest", "install": "x"},
    "dependencies": {"zod": "3", "next": "15", "date-fns": "4", "moment": "2", "debug": "4", "postgres": "3", "@playwright/test": "1"}}"#;

fn app() -> Code {
    let code = Code::with(&[
        ("package.json", PACKAGE),
        ("web/package.json", r#"{"scripts": {"dev": "vite"}, "devDependencies": {"vitest": "3"}}"#),
        ("Makefile", ".PHONY: build gone\nCC := cc\ninclude more.mk\nbuild sure: lib\n\tcc a.c\n"),
        ("more.mk", "lint:\n\teslint\n"),
        (
            "justfile",
            "set shell := ['sh']\n[private]\n@release kind='a:b': fmt\n    echo\nfmt:\n  fmt\n",
        ),
        ("Cargo.toml", "[target.'cfg(unix)'.dependencies]\nserde_json = '1'\nlog = '0.4'\n"),
        (
            "pyproject.toml",
            "[project]\ndependencies = ['Pydantic>=2']\n[dependency-groups]\ndev = ['ruff']\n",
        ),
        ("go.mod", "module a\n\ngo 1.23\n\nrequire (\n\tgithub.com/spf13/cobra/v2 v2.0.0\n)\n"),
        (".gitignore", "dist/\n.env\n"),
        ("src/pay.ts", "one\n"),
    ]);
    for path in
        ["src/old/a.ts", "dist/a.js", ".env", "docs/a.md", "web/ui/a.ts", "sub/.git", "sub/a.c"]
    {
        code.write(path, "");
    }
    fs::create_dir(code.at("empty")).unwrap();
    code
}

fn names(record: &Record) -> String {
    Vec::from_iter(record.ties.iter().map(|tie| tie.name.as_str())).join(" ")
}

fn shown(laptop: &mut Laptop, record: &Record) -> Record {
    laptop.owner().show(record.memory_id).unwrap().record
}

fn assert_ties(cases: &[(&str, &str)]) {
    let (code, mut laptop) = (app(), Laptop::new());
    let found = cases.iter().map(|(fact, due)| (*fact, names(&code.add(&mut laptop, fact)), *due));
    assert_eq!(Vec::from_iter(found.filter(|(_, found, due)| found != due)), []);
}

#[test]
fn a_fact_is_tied_to_what_it_names() {
    assert_ties(&[
        (REFUNDS, "src/pay.ts"),
        ("See ./src/pay.ts:12, and [the guide](docs/a.md#top).", "src/pay.ts docs/a.md"),
        ("Guides are `docs/**/*.md`; the `Makefile` builds them.", "docs Makefile"),
        ("Fill it with `npm run seed -- --all`, then run npm test.", "seed test"),
        ("Start with `cd web && CI=1 pnpm dev`.", "dev"),
        (
            "Check it:\n```sh\nmake -j4 build # first\nmake lint\njust release\n```",
            "build lint release",
        ),
        ("The `seed` script runs `node src/pay.ts`.", "seed src/pay.ts"),
        (
            "Bodies are checked with Zod in Next.js, and tested by Vitest and Playwright.",
            "zod next vitest playwright",
        ),
        ("Parse with `serde_json` and the `log` crate.", "serde_json log"),
        ("Models use pydantic, lint with `ruff`, and commands use Cobra.", "pydantic ruff cobra"),
        ("We use date-fns instead of Moment.", "date-fns"),
        ("Don't hard-code rates; put them in `src/pay.ts`.", "src/pay.ts"),
        ("Rates are in `src/pay.ts`, not in `docs/a.md`.", "src/pay.ts"),
        ("`src/old` is deprecated. Use `src/pay.ts`.", "src/pay.ts"),
        ("تُحسب المبالغ في `src/pay.ts`.", "src/pay.ts"),
    ]);
}

#[test]
fn a_fact_is_not_tied_to_what_it_forbids_or_says_is_going() {
    let facts = [
        "Never import from `src/old`.",
        "Do\nnot run `npm run seed` in production.",
        "`src/pay.ts` must not be edited by hand.",
        "`src/pay.ts` is generated, so never touch it.",
        "Rates are in `src/old`. It will be removed in March.",
        "We are migrating away from Moment.",
        "`src/old` is on its way out.",
        "Avoid these:\n- `src/old`\n- `make build`",
        "**Off limits**\n- `src/old`",
        "Name files in lower case, e.g. `src/pay.ts`.",
        "If `docs/a.md` exists, read it.",
        "Run one test with `vitest run web/ui/a.test.ts` or `cat src/pay.ts`.",
        "لا تعدّل `src/pay.ts` يدويًا.",
        "از `src/old` استفاده نکنید.",
        "不要修改 `src/pay.ts`。",
    ];
    assert_ties(&facts.map(|fact| (fact, "")));
}

#[test]
fn nor_to_everyday_words_or_what_another_clone_would_lack() {
    let facts = [
        "Log what comes next, make sure to debug, and just release it.",
        "The database is Postgres, and the app is in Moment Native.",
        "Pass `debug` or `docs` as the type. The route is `/docs`.",
        "Run `pnpm install`, `make gone` and `pnpm --filter web test`.",
        "Builds go to `dist/a.js` and `empty/`, and secrets to `.env`.",
        "See `sub/a.c`, `.git/config`, `../x/y` and `src/missing.ts`.",
    ];
    assert_ties(&facts.map(|fact| (fact, "")));
    let (code, mut laptop) = (app(), Laptop::new());
    let lasting = Draft { freshness_policy: Some(Freshness::Never), ..Draft::of(REFUNDS) };
    assert_eq!(code.add_draft(&mut laptop, lasting).unwrap().ties, []);
}

#[test]
fn a_name_is_looked_for_beside_the_file_that_says_it() {
    let (code, mut laptop) = (app(), Laptop::new());
    let source =
        Provenance { source_ref: Some("web/AGENTS.md#L3".into()), ..Provenance::default() };
    let draft =
        Draft { source_provenance: Some(source), ..Draft::of("`pnpm dev` serves `ui/a.ts`.") };
    assert_eq!(names(&code.add_draft(&mut laptop, draft).unwrap()), "dev web/ui/a.ts");
}

#[test]
fn an_imported_overview_is_not_tied() {
    let (code, mut laptop) = (app(), Laptop::new());
    let source = Provenance {
        source_class: Some("IMPORT".into()),
        source_ref: Some("AGENTS.md#L1".into()),
        extraction_method: Some("markdown".into()),
        ..Provenance::default()
    };
    let long = format!("{REFUNDS} {}", "They are rounded down. ".repeat(15));
    for (fact, ties) in [(REFUNDS, 1), (&long, 0), ("See src/, docs/, web/ and go.mod.", 0)] {
        let draft = Draft { source_provenance: Some(source.clone()), ..Draft::of(fact) };
        assert_eq!(code.add_draft(&mut laptop, draft).unwrap().ties.len(), ties, "{fact}");
    }
}

#[test]
fn it_is_stale_only_while_that_is_gone() {
    for (fact, file, harmless, without) in [
        (
            "Run `npm run seed`.",
            "package.json",
            "\u{feff}{\"scripts\": {\r\n\"seed\": \"b\"}}",
            "{}",
        ),
        ("Run `yarn seed`.", "package.json", "<<<<<<< HEAD", r#"{"scripts": {"fill": "b"}}"#),
        ("Run `make lint`.", "more.mk", "ALL = lint\n$(ALL):\n\tx\n", ".PHONY: lint\n%:\n\tx\n"),
        ("Run `just fmt`.", "justfile", "alias fmt := format\nformat:\n  x\n", "fmt := 'x'\n"),
        (
            "Check with Zod.",
            "package.json",
            r#"{"devDependencies": {"zod": "4"}}"#,
            r#"{"zod": "4"}"#,
        ),
    ] {
        let (code, mut laptop) = (app(), Laptop::new());
        code.add(&mut laptop, fact);
        let original = fs::read_to_string(code.at(file)).unwrap();
        for (text, served) in [(harmless, 1), (without, 0), (&original, 1)] {
            code.write(file, text);
            assert_eq!(code.served(&mut laptop), served, "{fact} {text}");
        }
    }
}

#[test]
fn a_dependency_may_move_to_another_package() {
    let (code, mut laptop) = (app(), Laptop::new());
    code.add(&mut laptop, "Check with Zod.");
    code.write("package.json", "{}");
    code.write("web/package.json", r#"{"dependencies": {"zod": "4"}}"#);
    assert_eq!(code.served(&mut laptop), 1);
}

#[test]
fn what_a_sparse_checkout_leaves_out_is_not_gone() {
    let (code, mut laptop) = (Code::with(&[("src/pay.ts", ""), ("docs/a.md", "")]), Laptop::new());
    code.add(&mut laptop, REFUNDS);
    ["add .", "commit -qm one", "sparse-checkout set docs"].iter().for_each(|it| code.git(it));
    assert_eq!((code.at("src").exists(), code.served(&mut laptop)), (false, 1));
    ["sparse-checkout disable", "rm -q src/pay.ts"].iter().for_each(|it| code.git(it));
    assert_eq!(code.served(&mut laptop), 0);
}

#[test]
fn a_rename_gives_the_new_words() {
    type Change = fn(&Code);
    let cases: [(&str, Change, &str); 6] = [
        (
            REFUNDS,
            |code| fs::rename(code.at("src/pay.ts"), code.at("web/b.ts")).unwrap(),
            "Refunds are worked out in `web/b.ts`.",
        ),
        (
            REFUNDS,
            |code| {
                code.write("src/b.ts", "one\n");
                code.remove("src/pay.ts")
            },
            "Refunds are worked out in `src/b.ts`.",
        ),
        (
            "Parts are in web/ui/.",
            |code| fs::rename(code.at("web/ui"), code.at("web/kit")).unwrap(),
            "Parts are in web/kit/.",
        ),
        (
            "To seed, run `npm run seed`.",
            |code| code.write("package.json", &PACKAGE.replace("seed", "db:fill")),
            "To seed, run `npm run db:fill`.",
        ),
        (
            "Run npm test first.",
            |code| {
                code.write(
                    "package.json",
                    &PACKAGE.replace(r#""test": "vitest""#, r#""check": "jest""#),
                )
            },
            "Run npm run check first.",
        ),
        (
            "Run `make lint`.",
            |code| code.write("more.mk", "style:\n\teslint\nnew:\n\tx\n"),
            "Run `make style`.",
        ),
    ];
    for (fact, change, new) in cases {
        let (code, mut laptop) = (app(), Laptop::new());
        let id = code.add(&mut laptop, fact).memory_id;
        assert_eq!(laptop.owner().renamed(id).unwrap(), None);
        change(&code);
        assert_eq!(
            laptop.owner().renamed(id).unwrap().and_then(|it| it.fact).as_deref(),
            Some(new)
        );
        let corrected = laptop.replace(id, new);
        assert_eq!((corrected.state(), corrected.ties.len()), (State::Current, 1));
    }
}

#[test]
fn git_knows_of_a_rename_that_changed_the_file_too() {
    let text = "a line\n".repeat(20);
    let (code, mut laptop) = (Code::with(&[("src/pay.ts", &text)]), Laptop::new());
    let ids = [REFUNDS, "Code is in `src/`."].map(|fact| code.add(&mut laptop, fact).memory_id);
    ["add .", "commit -qm one"].iter().for_each(|it| code.git(it));
    code.write("lib/pay.ts", &(text + "more\n"));
    code.remove("src");
    for step in ["add -A", "commit -qm two"] {
        code.git(step);
        let new = ids.map(|id| laptop.owner().renamed(id).unwrap().unwrap().names[0].is.clone());
        assert_eq!(new, ["lib/pay.ts", "lib"], "{step}");
    }
}

#[test]
fn a_cut_holds_through_confirming_correcting_and_merging() {
    let (code, mut laptop, mut other) = (app(), Laptop::new(), Laptop::new());
    let record = code.add(&mut laptop, REFUNDS);
    laptop.meet(&mut other);
    assert_eq!(shown(&mut other, &record).ties[0].state, SourceState::Unchecked);
    other.decide(record.memory_id, Decision::Reverify);
    let cut = Decision::CutTie { tie: TieKind::Path, name: "src/pay.ts".into() };
    assert_eq!(laptop.decide(record.memory_id, cut.clone()).ties, []);
    assert!(laptop.owner().decide(record.memory_id.into(), &cut).is_err());
    laptop.meet(&mut other);
    assert_eq!(shown(&mut other, &record).ties, []);
    assert_eq!(laptop.decide(record.memory_id, Decision::Reverify).ties, []);
    laptop.replace(record.memory_id, "Credits are worked out in `src/pay.ts`.");
    code.remove("src/pay.ts");
    assert_eq!(code.served(&mut laptop), 1);
}

#[test]
fn confirming_lets_go_of_what_is_gone_and_undo_takes_it_back() {
    let (code, mut laptop) = (app(), Laptop::new());
    let record = code.add(&mut laptop, "Run `make build` for `src/pay.ts`.");
    code.remove("src/pay.ts");
    let done = laptop
        .owner()
        .undoably(|it| it.decide(record.memory_id.into(), &Decision::Reverify))
        .unwrap();
    assert_eq!((done.outcome.state(), names(&done.outcome)), (State::Current, "build".into()));
    laptop.owner().undo(&done.undo.unwrap()).unwrap();
    assert_eq!(shown(&mut laptop, &record).stale_reason, Some(StaleReason::TieGone));
}

#[test]
fn what_is_new_on_a_branch_waits_for_the_others_without_troubling_the_owner() {
    let (main, branch, mut laptop) =
        (Code::with(&[]), Code::with(&[("src/pay.ts", "")]), Laptop::new());
    laptop.owner().grant(&GrantChange::to_level("editor", Level::Propose)).unwrap();
    assert_eq!(main.served(&mut laptop), 0);
    let answer = branch.call(&mut laptop, "store", json!({"fact": REFUNDS}));
    let id = answer["results"][0]["memory_id"].as_str().unwrap().parse().unwrap();
    main.inside(&mut laptop, |laptop| laptop.decide(id, Decision::Approve));
    assert_eq!([main.served(&mut laptop), branch.served(&mut laptop)], [0, 1]);
    assert_eq!(laptop.owner().overview().unwrap().waiting, 0);

    main.write("src/pay.ts", "");
    assert_eq!(main.served(&mut laptop), 1);
    main.remove("src/pay.ts");
    assert_eq!(main.served(&mut laptop), 0);
    assert_eq!(laptop.facts(State::Stale), [REFUNDS]);
}
