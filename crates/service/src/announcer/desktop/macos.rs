//! Notifications on macOS.
//!
//! notify-rust will not do here. It cannot take one back, does not say whether one was delivered,
//! and takes a click on the menu of choices for the first of them.

#![expect(deprecated, reason = "the newer framework serves only an app's own bundle")]

use std::sync::LazyLock;
use std::time::Duration;

use mac_notification_sys::{MainButton, Notification, NotificationResponse};
use objc2_foundation::{NSString, NSUserNotification, NSUserNotificationCenter};
use tokio::sync::oneshot;
use tokio::task::spawn_blocking;

use super::APP_ID;
use crate::announcer::notice::{Choice, Notice};

const LOOKS_FOR_DELIVERY: u32 = 50;
const LOOK_EVERY: Duration = Duration::from_millis(200);

/// Where the app is not installed, notifications come from Terminal.
static IS_INSTALLED: LazyLock<bool> =
    LazyLock::new(|| mac_notification_sys::set_application(APP_ID).is_ok());

pub struct Shown {
    words: Words,
    /// Nothing, if it has no buttons.
    answer: Option<oneshot::Receiver<Option<Choice>>>,
}

/// The library keeps a notification's identifier to itself, so one is known by what it says.
#[derive(Clone)]
struct Words {
    title: String,
    body: String,
}

pub async fn can_show() -> bool {
    true
}

pub async fn show(notice: &Notice) -> Option<Shown> {
    let words = Words { title: notice.summary.clone(), body: notice.body.clone() };
    let (said, choices) = (words.clone(), in_menu_order(&notice.choices));
    let (chosen, answer) = oneshot::channel();
    let shown = Shown { words, answer: (!choices.is_empty()).then_some(answer) };
    std::thread::spawn(move || chosen.send(send(&said, &choices)).ok());
    for _ in 0..LOOKS_FOR_DELIVERY {
        tokio::time::sleep(LOOK_EVERY).await;
        let words = shown.words.clone();
        let is_delivered = spawn_blocking(move || delivered(Some(&words), |_, _| {}) > 0);
        let is_answered = || shown.answer.as_ref().is_some_and(|answer| !answer.is_empty());
        if is_delivered.await.unwrap_or(false) || is_answered() {
            return Some(shown);
        }
    }
    None
}

/// Those of a service that was killed, which nobody listens to.
pub async fn take_back_leftovers() {
    spawn_blocking(|| IS_INSTALLED.then(|| take_back(None))).await.ok();
}

/// The first is also what a click on the menu's own button chooses, so it must change nothing. Only
/// the app has the event loop that hears a click.
fn in_menu_order(choices: &[(Choice, &'static str)]) -> Vec<(Choice, &'static str)> {
    let is_the_app =
        crate::window::app().is_some_and(|app| std::env::current_exe().is_ok_and(|it| it == app));
    let (open, others): (Vec<_>, Vec<_>) = choices.iter().partition(|(it, _)| *it == Choice::Open);
    if is_the_app && !open.is_empty() { [open, others].concat() } else { Vec::new() }
}

/// With choices, it returns once the notification has gone.
fn send(words: &Words, choices: &[(Choice, &'static str)]) -> Option<Choice> {
    LazyLock::force(&IS_INSTALLED);
    let labels = Vec::from_iter(choices.iter().map(|(_, label)| *label));
    let mut notification = Notification::new();
    notification.title(&words.title).message(&words.body);
    if let Some(first) = labels.first() {
        notification.main_button(MainButton::DropdownActions(first, &labels));
    }
    match notification.send().ok()? {
        NotificationResponse::Click => Some(Choice::Open),
        NotificationResponse::ActionButton(clicked) => {
            choices.iter().find(|(_, label)| *label == clicked).map(|(choice, _)| *choice)
        }
        _ => None,
    }
}

/// Visits those in the notification centre that say `words`, or all of ours, and counts them.
fn delivered(
    words: Option<&Words>,
    visit: impl Fn(&NSUserNotificationCenter, &NSUserNotification),
) -> usize {
    LazyLock::force(&IS_INSTALLED);
    let centre = NSUserNotificationCenter::defaultUserNotificationCenter();
    let is =
        |text: Option<&NSString>, wanted: &str| text.is_some_and(|it| it.to_string() == wanted);
    let mut found = centre.deliveredNotifications().to_vec();
    found.retain(|it| {
        words.is_none_or(|Words { title, body }| {
            is(it.title().as_deref(), title) && is(it.informativeText().as_deref(), body)
        })
    });
    found.iter().for_each(|notification| visit(&centre, notification));
    found.len()
}

fn take_back(words: Option<&Words>) {
    delivered(words, NSUserNotificationCenter::removeDeliveredNotification);
}

impl Shown {
    /// One that went without a choice may yet have been delivered late, so it stays ours to close.
    pub async fn choice(&mut self) -> Option<Choice> {
        let Some(answer) = &mut self.answer else { return std::future::pending().await };
        let choice = answer.await.ok().flatten();
        if choice.is_none() {
            let words = self.words.clone();
            spawn_blocking(move || take_back(Some(&words))).await.ok();
        }
        choice
    }

    pub async fn close(self) {
        spawn_blocking(move || take_back(Some(&self.words))).await.ok();
    }
}
