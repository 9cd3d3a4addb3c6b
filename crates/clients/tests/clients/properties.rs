//! Whatever else a file holds, and whatever is added to it meanwhile, only the entry comes and goes.

use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::test_runner::RngSeed;
use vouchsafe_clients::{ClientId, ConnectionState};

use crate::Laptop;

const JSON_SETTINGS: [&str; 5] = [
    r#""theme": "vouchsafe // not a comment""#,
    r#"/* 1 */ "size": 1.50"#,
    "// 2\n  \"list\": [1, /* 3 */ {\"vouchsafe\": {}}]",
    "\"context_servers\": {\n    \"notes\": {\"command\": \"n\"} // 4\n    // 5\n  }",
    r#""نام": null /* 6 */"#,
];
const TOML_SETTINGS: [&str; 5] = [
    "model = 'big' # 1\n",
    "text = '''\n[mcp_servers.vouchsafe]\n'''\n",
    "\n# 2\n[mcp_servers.notes]\nargs = [\n  'a', # 3\n]\n",
    "[[hooks]]\nb.x = 1\na = 2\nb.y = 3\n",
    "# 4\n",
];

fn config() -> ProptestConfig {
    let seeded = ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::with_cases(48) };
    ProptestConfig { failure_persistence: None, ..seeded }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn json_keeps_its_values_and_comments(
        settings in subsequence(&JSON_SETTINGS[..], 1..=5).prop_shuffle(),
        gap in select(&[" ", "\n  ", "\r\n\t"][..]),
        last_comma in select(&["", ","][..]),
    ) {
        const FILE: &str = ".config/zed/settings.json";
        let mut laptop = Laptop::new();
        let before = format!("{{{gap}{}{last_comma}{gap}}}", settings.join(&format!(",{gap}")));
        laptop.write(FILE, &before);
        let values = laptop.json(FILE);
        laptop.connect(ClientId::Zed).unwrap();
        prop_assert_eq!(laptop.state(ClientId::Zed), ConnectionState::Connected);
        laptop.write(FILE, format!("// 7\n{}", laptop.read(FILE)));
        laptop.clients.disconnect(ClientId::Zed).unwrap();

        prop_assert_eq!(laptop.json(FILE), values);
        let after = laptop.read(FILE);
        for comment in ["/* 1 */", "// 2", "/* 3 */", "// 4", "// 5", "/* 6 */"] {
            prop_assert_eq!(after.contains(comment), before.contains(comment), "{}", after);
        }
        prop_assert!(after.starts_with("// 7\n"));
    }

    #[test]
    fn toml_keeps_every_byte(settings in subsequence(&TOML_SETTINGS[..], 1..=5)) {
        const FILE: &str = ".codex/config.toml";
        const LATER: &str = "# 5\n[later]\na = 1\n";
        let mut laptop = Laptop::new();
        laptop.write(FILE, settings.concat());
        laptop.connect(ClientId::Codex).unwrap();
        prop_assert_eq!(laptop.state(ClientId::Codex), ConnectionState::Connected);
        laptop.write(FILE, laptop.read(FILE) + LATER);
        laptop.clients.disconnect(ClientId::Codex).unwrap();
        prop_assert_eq!(laptop.read(FILE), settings.concat() + LATER);
    }
}
