//! One spelling for a git remote.

/// `host/path` in lower case, without scheme, credentials, port or `.git`. Nothing for a remote
/// that is a folder on this machine, since that means nothing on another laptop.
pub fn normalise(url: &str) -> Option<String> {
    normalise_with(url, |_| None)
}

/// `ssh_host` gives the host that a name stands for over SSH.
pub(super) fn normalise_with(
    url: &str,
    ssh_host: impl FnOnce(&str) -> Option<String>,
) -> Option<String> {
    let url = url.trim();
    let ((authority, path), is_ssh) = match url.split_once("://") {
        Some(("file", _)) => return None,
        Some((scheme, rest)) => (split_url(rest)?, scheme.contains("ssh")),
        None => (split_scp(url)?, true),
    };
    let host = authority.rsplit('@').next()?;
    let host = match host.rsplit_once(':') {
        Some((name, port)) if port.bytes().all(|byte| byte.is_ascii_digit()) => name,
        _ => host,
    };
    let host = host.to_lowercase();
    let host = is_ssh.then(|| ssh_host(&host)).flatten().unwrap_or(host);
    let path = path.split(['?', '#']).next()?.trim_matches('/').to_lowercase();
    let path = path.strip_suffix(".git").unwrap_or(&path).trim_end_matches('/');
    (!host.is_empty() && !path.is_empty()).then(|| as_one(&host, path))
}

/// Some hosts give a repository another host or path for SSH than for HTTPS.
fn as_one(host: &str, path: &str) -> String {
    let parts: Vec<&str> = path.split('/').collect();
    let on_azure = |owner, project, name| format!("dev.azure.com/{owner}/{project}/_git/{name}");
    match (host, host.strip_suffix(".visualstudio.com"), &parts[..]) {
        ("ssh.dev.azure.com" | "vs-ssh.visualstudio.com", _, &["v3", owner, project, name])
        | ("dev.azure.com", _, &[owner, project, "_git", name])
        | (_, Some(owner), &[.., project, "_git", name]) => on_azure(owner, project, name),
        ("dev.azure.com", _, &[owner, "_git", name]) => on_azure(owner, name, name),
        ("ssh.github.com", ..) => format!("github.com/{path}"),
        ("altssh.gitlab.com", ..) => format!("gitlab.com/{path}"),
        ("altssh.bitbucket.org", ..) => format!("bitbucket.org/{path}"),
        // Bitbucket on a company's own server.
        (_, _, &["scm", project, name]) => format!("{host}/{project}/{name}"),
        _ => format!("{host}/{path}"),
    }
}

/// A password can hold a slash, so the host is looked for after the credentials.
fn split_url(rest: &str) -> Option<(&str, &str)> {
    let has_password = rest
        .split('/')
        .next()?
        .split_once(':')
        .is_some_and(|(_, after)| !after.bytes().all(|byte| byte.is_ascii_digit()));
    match rest.rsplit_once('@') {
        Some((_, located)) if has_password => located.split_once('/'),
        _ => rest.split_once('/'),
    }
}

/// `user@host:path`. One letter before the colon is a Windows drive.
fn split_scp(url: &str) -> Option<(&str, &str)> {
    url.split_once(':').filter(|(host, _)| host.len() > 1 && !host.contains(['/', '\\']))
}

#[cfg(test)]
mod tests {
    use super::normalise;

    #[test]
    fn every_spelling_of_a_remote_agrees() {
        for url in [
            "git@example.org:team/app.git",
            "example.org:/team/app",
            "ssh://git@example.org:2222/team/app.git/",
            "https://Example.org/Team/App",
            "https://token@example.org/team/app.git?ref=main",
            "https://user:pa/ss@word@example.org:8443/team/app",
        ] {
            assert_eq!(normalise(url).as_deref(), Some("example.org/team/app"), "{url}");
        }
    }

    #[test]
    fn ssh_and_https_agree_where_a_host_spells_them_apart() {
        for (ssh, https) in [
            (
                "git@ssh.dev.azure.com:v3/org/team/app",
                "https://org@dev.azure.com/org/team/_git/app",
            ),
            ("git@ssh.dev.azure.com:v3/org/app/app", "https://dev.azure.com/org/_git/app"),
            (
                "org@vs-ssh.visualstudio.com:v3/org/team/app",
                "https://org.visualstudio.com/team/_git/app",
            ),
            ("ssh://git@example.org:7999/team/app.git", "https://example.org/scm/team/app.git"),
            ("ssh://git@ssh.github.com:443/team/app.git", "https://github.com/team/app"),
        ] {
            assert_eq!(normalise(ssh).unwrap(), normalise(https).unwrap());
        }
    }

    #[test]
    fn a_folder_is_no_remote() {
        for url in ["/srv/app.git", "../app", "file:///srv/app", "C:\\src\\app", "./a:b", ""] {
            assert_eq!(normalise(url), None, "{url}");
        }
    }
}
