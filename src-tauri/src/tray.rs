//! The tray icon: how many memories wait, and a menu.

use std::sync::Arc;
use std::sync::mpsc::Receiver;
use std::time::Duration;

use tauri::AppHandle;
use tauri::image::Image;
use tauri::menu::{CheckMenuItem, Menu, MenuBuilder};
use tauri::tray::{TrayIcon, TrayIconBuilder};
use vouchsafe_core::Result;
use vouchsafe_core::owner::Presence;
use vouchsafe_core::vault::preferences::Language;
use vouchsafe_ipc::Destination;

use crate::app::App;
use crate::desktop;

const BADGE_COLOUR: [u8; 4] = [0xf5, 0x9e, 0x0b, 0xff];

/// All that the tray shows.
#[derive(Clone, Copy, PartialEq)]
struct TrayState {
    waiting: u32,
    paused: bool,
    language: Language,
}

/// Shows the icon after `delay`, if it can be, and brings it up to date at each of `changes`.
pub fn keep(handle: &AppHandle, app: &Arc<App>, delay: Duration, changes: &Receiver<()>) {
    std::thread::sleep(delay);
    let tray = desktop::can_make_tray().then(|| Tray::new(handle, Arc::clone(app)));
    let Some(Ok(mut tray)) = tray else { return };
    tray.refresh(app);
    changes.iter().for_each(|()| tray.refresh(app));
}

struct Tray {
    icon: TrayIcon,
    state: Option<TrayState>,
}

impl Tray {
    fn new(handle: &AppHandle, app: Arc<App>) -> tauri::Result<Self> {
        let first = TrayState { waiting: 0, paused: false, language: Language::English };
        // Desktops keep an icon's place under its id, which by default differs at each start.
        let mut icon = TrayIconBuilder::with_id("vouchsafe").menu(&menu(handle, first)?);
        if let Some(image) = handle.default_window_icon() {
            icon = icon.icon(image.clone());
        }
        let icon = icon.on_menu_event(move |_, event| {
            // Making a window from inside an event handler can deadlock.
            let app = Arc::clone(&app);
            std::thread::spawn(move || chosen(&app, event.id.as_ref()));
        });
        Ok(Self { icon: icon.build(handle)?, state: None })
    }

    fn refresh(&mut self, app: &App) {
        let state = state_of(app).ok();
        if let Some(state) = state.filter(|_| state != self.state) {
            self.state = self.show(state).is_ok().then_some(state);
        }
    }

    fn show(&self, state: TrayState) -> tauri::Result<()> {
        let handle = self.icon.app_handle();
        let icon = handle.default_window_icon().cloned();
        self.icon.set_icon(if state.waiting > 0 { icon.as_ref().map(badged) } else { icon })?;
        // Each platform shows only some of these.
        self.icon.set_title(Some(if state.waiting > 0 {
            state.language.number(state.waiting)
        } else {
            String::new()
        }))?;
        self.icon.set_tooltip(Some(format!("Vouchsafe: {}", review_label(state))))?;
        self.icon.set_menu(Some(menu(handle, state)?))
    }
}

fn state_of(app: &App) -> Result<TrayState> {
    app.vault(|vault| {
        let language = vault.preferences()?.spoken();
        let mut owner = vault.owner(Presence::Window)?;
        Ok(TrayState { waiting: owner.overview()?.waiting, paused: owner.paused()?, language })
    })
}

fn review_label(TrayState { waiting, language, .. }: TrayState) -> String {
    let wordings = match waiting {
        0 => ["Nothing to review", "لا شيء للمراجعة", "چیزی برای بازبینی نیست"],
        _ => ["# waiting for review", "بانتظار المراجعة: #", "# مورد در انتظار بازبینی"],
    };
    language.pick(wordings).replace('#', &language.number(waiting))
}

fn menu(handle: &AppHandle, state: TrayState) -> tauri::Result<Menu<tauri::Wry>> {
    let say = |wordings| state.language.pick(wordings);
    let label = say(["Pause all agents", "إيقاف كل الوكلاء مؤقتًا", "توقف موقت همهٔ عامل‌ها"]);
    let id = if state.paused { "resume" } else { "pause" };
    let pause = CheckMenuItem::with_id(handle, id, label, true, state.paused, None::<&str>)?;
    MenuBuilder::new(handle)
        .text("open", say(["Open Vouchsafe", "فتح Vouchsafe", "باز کردن Vouchsafe"]))
        .text("review", review_label(state))
        .text("add", say(["Quick add…", "إضافة سريعة…", "افزودن سریع…"]))
        .separator()
        .item(&pause)
        .separator()
        .text("quit", say(["Quit", "إنهاء", "خروج"]))
        .build()
}

fn chosen(app: &App, item: &str) {
    match item {
        "open" => app.window.show(Destination::Stay),
        "review" => app.window.show(Destination::Review { memory_id: None }),
        "add" => app.window.show(Destination::QuickAdd),
        "pause" | "resume" => set_paused(app, item == "pause"),
        "quit" => app.window.quit(),
        _ => {}
    }
}

fn set_paused(app: &App, paused: bool) {
    if app.owner(|owner| owner.set_paused(paused)).is_err() {
        // The window says what is wrong with the vault.
        app.window.show(Destination::Stay);
    }
}

/// The icon with a dot in its corner, for trays that show no text.
fn badged<'a>(icon: &Image) -> Image<'a> {
    let (mut pixels, side) = (icon.rgba().to_vec(), i64::from(icon.width()));
    let radius = side / 5;
    for (at, pixel) in (0..).zip(pixels.as_chunks_mut().0) {
        let (x, y) = (at % side - (side - radius), at / side - radius);
        if x * x + y * y < radius * radius {
            *pixel = BADGE_COLOUR;
        }
    }
    Image::new_owned(pixels, icon.width(), icon.height())
}
