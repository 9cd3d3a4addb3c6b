//! Notifications on Windows.
//!
//! notify-rust will not do here. It takes a banner's timing out for the end of the notification,
//! whose buttons then do nothing in the notification centre, and it cannot take one back.

use tokio::sync::mpsc::{UnboundedReceiver, unbounded_channel};
use windows::Data::Xml::Dom::XmlDocument;
use windows::Foundation::TypedEventHandler;
use windows::UI::Notifications::{
    ToastActivatedEventArgs, ToastDismissalReason, ToastDismissedEventArgs, ToastNotification,
    ToastNotificationManager, ToastNotifier,
};
use windows::core::{HSTRING, IInspectable, Interface, Ref, Result};

use super::APP_ID;
use crate::announcer::notice::{Choice, Notice};

/// Windows drops a notification from an app that it does not know, and always knows this one.
const POWERSHELL: &str =
    r"{1AC14E77-02E7-4E5D-B744-2EB1AE5198B7}\WindowsPowerShell\v1.0\powershell.exe";
const GROUP: &str = "vouchsafe";

pub struct Shown {
    notifier: ToastNotifier,
    toast: ToastNotification,
    /// Each is a choice, or nothing if the owner dismissed it.
    answers: UnboundedReceiver<Option<Choice>>,
}

pub async fn can_show() -> bool {
    ToastNotificationManager::CreateToastNotifierWithId(&sender()).is_ok()
}

pub async fn show(notice: &Notice) -> Option<Shown> {
    toast(notice, getrandom::u64().ok()?).ok()
}

/// Those of a service that was killed, which nobody listens to.
pub async fn take_back_leftovers() {
    let history = ToastNotificationManager::History();
    history.and_then(|history| history.RemoveGroupWithId(&GROUP.into(), &sender())).ok();
}

fn sender() -> HSTRING {
    let registered = format!(r"Software\Classes\AppUserModelId\{APP_ID}");
    let is_installed = windows_registry::LOCAL_MACHINE.open(registered).is_ok();
    if is_installed { APP_ID } else { POWERSHELL }.into()
}

fn toast(notice: &Notice, tag: u64) -> Result<Shown> {
    let document = XmlDocument::new()?;
    document.LoadXml(&markup(notice).into())?;
    let toast = ToastNotification::CreateToastNotification(&document)?;
    toast.SetGroup(&GROUP.into())?;
    toast.SetTag(&format!("{tag:x}").into())?;
    // Windows 10 has this since version 1903.
    toast.SetExpiresOnReboot(true).ok();

    let (clicked, answers) = unbounded_channel();
    let (dismissed, offered) = (clicked.clone(), notice.choices.clone());
    toast.Activated(&TypedEventHandler::new(move |_, event: Ref<IInspectable>| {
        let action = event.ok()?.cast::<ToastActivatedEventArgs>()?.Arguments()?;
        if let Some((choice, _)) = offered.iter().find(|(choice, _)| action == choice.action()) {
            clicked.send(Some(*choice)).ok();
        }
        Ok(())
    }))?;
    toast.Dismissed(&TypedEventHandler::new(move |_, event: Ref<ToastDismissedEventArgs>| {
        // A banner that has timed out is still in the notification centre.
        if event.ok()?.Reason()? != ToastDismissalReason::TimedOut {
            dismissed.send(None).ok();
        }
        Ok(())
    }))?;
    let notifier = ToastNotificationManager::CreateToastNotifierWithId(&sender())?;
    notifier.Show(&toast)?;
    Ok(Shown { notifier, toast, answers })
}

/// A click on the notification itself opens it.
fn markup(Notice { summary, body, choices, .. }: &Notice) -> String {
    let button = |(choice, label): &(Choice, &str)| {
        format!(r#"<action content="{}" arguments="{}"/>"#, escaped(label), choice.action())
    };
    let (buttons, open) = (String::from_iter(choices.iter().map(button)), Choice::Open.action());
    let texts = format!("<text>{}</text><text>{}</text>", escaped(summary), escaped(body));
    let visual = format!(r#"<visual><binding template="ToastGeneric">{texts}</binding></visual>"#);
    format!(r#"<toast launch="{open}">{visual}<actions>{buttons}</actions></toast>"#)
}

fn escaped(text: &str) -> String {
    let is_allowed =
        |c: &char| *c == '\n' || !c.is_control() && !matches!(c, '\u{fffe}' | '\u{ffff}');
    let text = String::from_iter(text.chars().filter(is_allowed));
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

impl Shown {
    pub async fn choice(&mut self) -> Option<Choice> {
        let choice = self.answers.recv().await.flatten();
        if choice.is_none() {
            // A banner that is swept away may stay in the notification centre, unheard.
            self.take_back();
        }
        choice
    }

    pub async fn close(self) {
        self.take_back();
    }

    fn take_back(&self) {
        self.notifier.Hide(&self.toast).ok();
        let from_history = || {
            let history = ToastNotificationManager::History()?;
            history.RemoveGroupedTagWithId(&self.toast.Tag()?, &GROUP.into(), &sender())
        };
        from_history().ok();
    }
}

#[cfg(test)]
mod tests {
    use vouchsafe_core::vault::preferences::Language;

    use super::*;

    #[test]
    fn a_name_cannot_add_a_button() {
        let name = "</text><action arguments=\"retire\"/>\u{1b}&";
        let shown = markup(&Notice::newcomer(name, Language::English));
        assert!(shown.contains("&lt;/text&gt;&lt;action arguments=&quot;retire&quot;/&gt;&amp;<"));
        assert!(!shown.contains("<action "));
    }
}
