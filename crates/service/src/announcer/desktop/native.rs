//! Notifications on macOS and Windows.

use notify_rust::{Notification, NotificationResponse};
use tokio::sync::oneshot;

use crate::announcer::notice::{Choice, Notice};

/// The app's identifier. Without it, notifications come from Finder or PowerShell.
const APP_ID: &str = "org.vouchsafe.desktop";

pub struct Shown(oneshot::Receiver<Option<Choice>>);

pub async fn can_show() -> bool {
    true
}

pub async fn show(notice: &Notice) -> Option<Shown> {
    let mut notification = Notification::new();
    notification.appname("Vouchsafe").summary(&notice.summary).body(&notice.body);
    for (choice, label) in &notice.choices {
        notification.action(choice.action(), label);
    }
    // Only an installed app has registered it, and Windows drops a notification under any other.
    if crate::window::app().is_some() {
        #[cfg(windows)]
        notification.app_id(APP_ID);
        #[cfg(target_os = "macos")]
        notify_rust::set_application(APP_ID).ok();
    }
    let ((shown, is_shown), (chosen, choice)) = (oneshot::channel(), oneshot::channel());
    let choices = notice.choices.clone();
    std::thread::spawn(move || {
        let Ok(handle) = notification.show() else { return };
        shown.send(()).ok();
        let answer = |response: &NotificationResponse| {
            chosen.send(choice_in(response, &choices)).ok();
        };
        handle.wait_for_response(answer).ok();
    });
    is_shown.await.ok().map(|()| Shown(choice))
}

/// A click on the notification itself opens it.
fn choice_in(response: &NotificationResponse, choices: &[(Choice, &str)]) -> Option<Choice> {
    match response {
        NotificationResponse::Default => Some(Choice::Open),
        // macOS gives back a button's label, and Windows its action.
        NotificationResponse::Action(action) => choices
            .iter()
            .find(|(choice, label)| choice.action() == action || label == action)
            .map(|(choice, _)| *choice),
        NotificationResponse::Reply(_) | NotificationResponse::Closed(_) => None,
    }
}

impl Shown {
    pub async fn choice(&mut self) -> Option<Choice> {
        (&mut self.0).await.ok().flatten()
    }

    /// These platforms offer no way to take one back.
    pub async fn close(self) {}
}
