//! The entry that starts the app or the service at login.

use std::path::Path;

use vouchsafe_clients::{Login, Platform};

use crate::Laptop;

const AUTOSTART: &str = ".config/autostart/Vouchsafe.desktop";
const UNIT: &str = ".config/systemd/user/vouchsafe-login.service";

fn login(laptop: &Laptop, has_systemd: bool) -> Login<'_> {
    let mut login = Login::new(&laptop.clients.machine, Path::new("/no/my 100% $vault & co"));
    login.has_systemd = has_systemd;
    login
}

#[test]
fn on_linux_the_desktop_starts_the_service_and_systemd_does_where_none_would() {
    for (desktop, has_systemd, file) in [
        ("ubuntu:GNOME", true, AUTOSTART),
        ("", false, AUTOSTART),
        ("", true, UNIT),
        ("sway", true, UNIT),
    ] {
        let mut laptop = Laptop::new();
        laptop.clients.machine.variables.insert("XDG_CURRENT_DESKTOP".into(), desktop.into());
        let login = login(&laptop, has_systemd);
        assert_eq!(login.is_on(), Ok(false));
        login.start_service(Path::new("/bin/vouchsafe")).unwrap();
        assert_eq!(login.is_on(), Ok(true));
        let line = match file {
            UNIT => r#"ExecStart="/bin/vouchsafe" "--home" "/no/my 100%% $$vault & co" "serve""#,
            _ => r#"Exec=/bin/vouchsafe --home "/no/my 100%% \\$vault & co" serve"#,
        };
        assert!(laptop.read(file).lines().any(|it| it == line), "{}", laptop.read(file));

        login.start_app(Path::new("/bin/vouchsafe-desktop"), vec![]).unwrap();
        assert!(laptop.read(AUTOSTART).contains("--background") && !laptop.path(UNIT).exists());
        assert_eq!(login.remove().unwrap().len(), 1);
        assert_eq!(login.is_on(), Ok(false));
    }
}

#[test]
fn on_macos_one_launch_agent_starts_either() {
    const AGENT: &str = "Library/LaunchAgents/Vouchsafe.plist";
    let laptop = Laptop::running(Platform::MacOs);
    let login = login(&laptop, false);
    login.start_service(Path::new("/bin/vouchsafe")).unwrap();
    assert!(laptop.read(AGENT).contains("$vault &amp; co</string><string>serve</string>"));
    login.start_app(Path::new("/bin/vouchsafe-desktop"), vec![]).unwrap();
    assert!(laptop.read(AGENT).contains("<string>org.vouchsafe.desktop</string>"));
    login.remove().unwrap();
    assert_eq!(login.is_on(), Ok(false));
}
