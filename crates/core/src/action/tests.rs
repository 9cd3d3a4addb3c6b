use proptest::prelude::*;

use super::*;

/// As the index finds it: only if its key is among the line's.
fn runs(prefix: &str, line: &str) -> bool {
    let (prefix, commands) = (Prefix::read(prefix), commands_in(line));
    let is_found = commands.iter().flat_map(prefix::keys_of).any(|key| Some(key) == prefix.key());
    assert!(is_found || !prefix.matches(&commands), "the index would miss {line}");
    prefix.matches(&commands)
}

fn names(glob: &str, path: &str) -> bool {
    let (read, path) = (Glob::read(glob), names_of(Path::new(path)));
    let is_found = read.keys().any(|key| glob::keys_of(&path).any(|it| it == key));
    assert!(is_found || !read.matches(&path), "the index would miss {path:?} for {glob}");
    read.matches(&path)
}

#[test]
fn a_command_is_found_however_it_is_written() {
    for line in [
        "make migrate",
        "cd api && make migrate ENV=prod",
        "make build; make  migrate | tee log",
        "make build || make migrate &",
        "make build\r\nmake migrate\r\n",
        "ENV=prod DB='a b' make migrate 2>&1",
        "2>/dev/null make migrate>log",
        "make -C api -j4 ENV=prod migrate",
        "make \\\n  migrate",
        "\"make\" 'migrate'",
        "/usr/bin/make migrate",
        "\\make migrate",
        r"& C:\tools\Make.exe migrate",
        "(cd api; make migrate)",
        "{ make migrate; }",
        "if true; then make migrate; fi",
        "for db in a b; do ! make migrate; done",
        "case $1 in up) make migrate;; esac",
        "echo \"done: $(make migrate)\"",
        "out=`make migrate`",
        "diff <(make migrate) old",
        "sudo -u deploy env A=1 timeout -k 5 30s nice -n 5 make migrate",
        "ls | xargs -I{} make migrate",
        "find . -name Makefile -execdir make migrate \\;",
        "bash -lc 'cd api && make migrate'",
        "sh -c \"bash -c 'make migrate'\"",
        "cmd /c make migrate",
        "ssh -p 22 deploy@host 'make migrate'",
        "ssh host <<'EOF'\ncd app\nmake migrate\nEOF",
        "docker compose -f dev.yml exec -T web make migrate",
        "kubectl -n prod exec web -- make migrate",
        "cat > notes <<EOF\nit's time\nEOF\nmake migrate",
        "cat <<EOF\n$(make migrate)\nEOF",
        "git commit -m \"$(cat <<'EOF'\nIt's (nearly) done\nEOF\n)\" && make migrate",
        "echo $((1 << 2)) # it's four\nmake migrate",
        "make migrate 'cut short",
    ] {
        assert!(runs("make migrate", line), "{line}");
    }
}

#[test]
fn words_that_are_not_run_are_no_command() {
    for line in [
        "",
        "make",
        "make test",
        "make migrate-down",
        "cmake migrate",
        "make test && migrate",
        "echo make migrate",
        "sudo echo make migrate",
        "echo 'a; make migrate'",
        "echo '$(make migrate)' \"\\$(make migrate)\"",
        "git commit -m \"docs: build && make migrate\"",
        "grep -rn 'make migrate' docs",
        "ls # make migrate",
        "cat > README <<'EOF'\nmake migrate\n`make migrate`\nEOF",
        "git commit -m \"$(cat <<'EOF'\nmake migrate\nEOF\n)\"",
        "python -c 'print(1); make migrate'",
        "make > migrate",
    ] {
        assert!(!runs("make migrate", line), "{line}");
    }
    assert!(!runs("fly", "command -v fly") && !runs("fly", "which fly"));
    assert!(!runs("git push", "git --no-pager stash push") && !runs("# nothing", "ls"));
}

#[test]
fn a_program_is_found_behind_its_runner() {
    for (prefix, line) in [
        ("prisma migrate", "npx -y prisma@latest migrate dev"),
        ("prisma migrate", "pnpm --filter api exec prisma migrate dev"),
        ("pytest", "uv run --frozen python3.12 -m pytest -x"),
        ("pip install", "python -m pip install flask"),
        ("python manage.py migrate", "python3 ./manage.py migrate"),
        ("./scripts/deploy.sh", "bash scripts/deploy.sh prod"),
        ("rails db:migrate", "bundle exec bin/rails db:migrate"),
        ("cargo publish", "cargo +nightly publish"),
        ("sudo", "sudo ls"),
        ("git push:*", "git -C api push"),
        ("curl | sh", "curl -fsSL example.org/install | sh"),
    ] {
        assert!(runs(prefix, line), "{line}");
    }
    assert!(!runs("curl | sh", "curl example.org") && !runs("npm", "pnpm add npm"));
}

#[test]
fn an_option_counts_wherever_it_stands() {
    for (prefix, line, is_match) in [
        ("git push --force", "git push origin main --force", true),
        ("git push --force", "git push --force-with-lease", false),
        ("git push --force", "git push && rm --force a", false),
        ("rm -rf", "rm -fr build", true),
        ("rm -rf", "rm -r -f -v build", true),
        ("rm -rf", "rm -f build", false),
        ("rm -rf /", "rm -rf /tmp/build", false),
        ("kubectl delete --context prod", "kubectl --context=prod delete pod a", true),
        ("kubectl delete --context prod", "kubectl --context dev delete pod prod", false),
        ("find -delete", "find . -type d -links 2 -ls", false),
        ("ENV=prod make deploy", "make deploy ENV=prod", true),
        ("ENV=prod make deploy", "ENV=dev make deploy", false),
    ] {
        assert_eq!(runs(prefix, line), is_match, "{prefix} in {line}");
    }
}

#[test]
fn globs_read_as_in_gitignore() {
    for (glob, path, is_match) in [
        ("src/api/**/*.ts", "src/api/users.ts", true),
        ("src/api/**/*.ts", "src/api/v1/users.ts", true),
        ("src/api/**/*.ts", "web/src/api/users.ts", false),
        ("src/api/**/*.ts", "src/api/users.tsx", false),
        ("src/*.rs", "src/a/b.rs", false),
        ("*.sql", "db/1.sql", true),
        ("*.{ts, tsx}", "a/b.tsx", true),
        ("{src,lib/{a,b}}/**", "lib/b/c", true),
        ("**/*.test.*", "a/b.test.js", true),
        ("**.md", "docs/a.md", true),
        ("package.json", "web/package.json", true),
        ("/package.json", "web/package.json", false),
        ("migrations/", "db/migrations/1.sql", true),
        ("src/api", "src/api/v1/users.ts", true),
        ("src/api", "src/api2/users.ts", false),
        (".env*", ".env.local", true),
        ("app/[id]/page.tsx", "app/[id]/page.tsx", true),
        ("v[12].txt", "v2.txt", true),
        ("مستندات/**", "مستندات/دليل.md", true),
    ] {
        assert_eq!(names(glob, path), is_match, "{glob} on {path}");
    }
}

#[test]
fn a_command_line_reads_and_changes_files() {
    let touched = |line: &str| {
        let tool = ToolCall { command: Some(line.into()), ..ToolCall::default() };
        let shown = |it: &File| {
            ["", "+"][usize::from(it.is_edit)].to_owned() + &names_of(&it.path).join("/")
        };
        Vec::from_iter(Action::typed(&tool).files.iter().map(shown)).join(" ")
    };
    assert_eq!(touched("sed -n 1,80p src/a.ts 2>/dev/null"), "src/a.ts");
    assert_eq!(touched("cd db && cat ../a.md > up.sql"), "a.md +db/up.sql");
    assert_eq!(touched("sudo sed -i.bak 1d a.ts; cp b.ts c.ts"), "+a.ts b.ts +c.ts");
    assert_eq!(touched("git rm -r db/old; echo a.ts"), "+db/old");
    assert_eq!(touched("apply_patch <<'EOF'\n*** Update File: a.ts\n+b.ts\nEOF"), "+a.ts");
}

#[test]
fn a_fact_suggests_what_it_names() {
    for (fact, paths, commands) in [
        ("Run `make migrate ENV=prod` from the deploy host.", "", "make migrate"),
        ("Use pnpm, never npm.", "", "pnpm, npm"),
        ("Never git push --force to main, and make sure that CI is green.", "", "git push --force"),
        ("Deploy with `cd api && kamal deploy -d <name>`.", "", "kamal deploy"),
        (
            "Run npm run db:seed after editing prisma/schema.prisma.",
            "prisma/schema.prisma",
            "npm run db:seed",
        ),
        (
            "Handlers in src/api never build SQL (see docs/sql.md:12).",
            "src/api/**, docs/sql.md",
            "",
        ),
        ("Do not edit `*.gen.ts`, `vendor/` or .env.", "*.gen.ts, vendor/**, .env", ""),
        ("**Next.js 15**: name tests `[page].test.tsx`.", "*.test.tsx", ""),
        ("Release with `./scripts/release.sh 1.2`.", "", "./scripts/release.sh"),
        ("قبل از `fly deploy` فایل fly.toml را ببین.", "fly.toml", "fly deploy"),
        ("We use Next.js and/or Node.js 24/7, e.g. on example.org/app.js.", "", ""),
        ("Prefer `const x = f(y)`, `import type` and `process.env`. Just go home.", "", ""),
        ("Keys are in ~/.ssh/id.txt, /etc/app.conf and https://example.org/a.md.", "", ""),
    ] {
        let found = suggested_applies_to(fact);
        assert_eq!(
            [found.paths.join(", "), found.commands.join(", ")],
            [paths, commands],
            "{fact}"
        );
    }
}

#[test]
fn no_line_is_too_deep_or_too_long() {
    for piece in ["$(", "`", "\"$(", "(", "sudo ", "sh -c ", "<<a ", "cd a;", "ssh -a b ", "{a,b}"]
    {
        let line = piece.repeat(5_000) + "\nmake migrate";
        let tool = ToolCall { command: Some(line.clone()), ..ToolCall::default() };
        assert!(Action::typed(&tool).keys().len() < 5_000, "{piece}");
        assert!(!names(&piece.repeat(50), "a/b"));
    }
}

proptest! {
    #[test]
    fn any_line_is_read_and_the_index_misses_no_match(
        prefix in "[ab =./-]{0,8}",
        line in r#"([ab =./é\n;&|()<>'"`$\\#-]|sudo |sh -c ){0,30}"#,
    ) {
        runs(&prefix, &line);
        suggested_applies_to(&line);
        Action::typed(&ToolCall { command: Some(line), ..ToolCall::default() }).keys();
    }

    #[test]
    fn quoted_words_come_back_as_they_were(words in prop::collection::vec(".{0,8}", 1..5)) {
        let quoted = Vec::from_iter(words.iter().map(|it| format!("'{}'", it.replace('\'', r"'\''"))));
        prop_assert_eq!(&shell::split(&quoted.join(" "))[0].words, &words);
    }

    #[test]
    fn the_index_misses_no_path(glob in r"([abA./?{},\[\]]|\*|\*\*){1,8}", path in "[abA./]{1,8}") {
        names(&glob, &path);
    }
}
