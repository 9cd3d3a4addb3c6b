//! Draws a session. The list stands above the details and not beside them, since a terminal that
//! knows right-to-left text would run two facts on one line together.

use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use vouchsafe_core::one_line;
use vouchsafe_core::owner::review::GroupKind;
use vouchsafe_core::related::Relation;

use super::details;
use super::dialog::{Answer, Dialog};
use super::inbox::{Inbox, Row, View};
use super::session::Session;
use super::text::{DANGER, KEY, MUTED, PLAIN, STRONG, Text, WARNING, clipped, width};

const LEAST_SIZE: (usize, usize) = (24, 8);
/// In fewer columns a row has no note.
const COLUMNS_FOR_NOTES: usize = 50;

type Lines = Vec<Line<'static>>;

pub fn draw(frame: &mut Frame, session: &mut Session) {
    let area = frame.area();
    let (columns, height) = (usize::from(area.width), usize::from(area.height));
    let mut caret = None;
    session.room = 0;
    let lines = if columns < LEAST_SIZE.0 || height < LEAST_SIZE.1 {
        Text::new("Too small. Enlarge it, or press q.", WARNING).wrapped(columns)
    } else {
        let foot = foot(session, columns, height);
        let mut lines = vec![head(&session.inbox, columns)];
        let free = height - lines.len() - foot.len();
        if session.dialog.is_none() {
            lines.extend(list(session, columns, free * 2 / 5));
        }
        session.room = height - lines.len() - foot.len() - 1;
        let (body, place, has_more) = body(session, columns);
        lines.push(rule(session.dialog.as_ref(), has_more, columns));
        caret = place.map(|(row, column)| (column as u16, (lines.len() + row) as u16));
        lines.extend(body);
        lines.resize(height - foot.len(), Line::default());
        lines.extend(foot);
        lines
    };
    for (y, line) in (0..area.height).zip(lines) {
        frame.render_widget(line, Rect { y, height: 1, ..area });
    }
    caret.into_iter().for_each(|caret| frame.set_cursor_position(caret));
}

fn head(inbox: &Inbox, columns: usize) -> Line<'static> {
    let counts = &inbox.overview;
    let views = [
        (View::Waiting, "Waiting", counts.waiting),
        (View::Pairs, "May disagree", counts.pairs),
        (View::Expiring, "Expiring soon", counts.expiring),
    ];
    let tab = |(view, name, count): (View, &str, u32)| {
        let is_listed = columns >= COLUMNS_FOR_NOTES + 10 && (view != View::Pairs || count > 0);
        let style = if view == inbox.view { STRONG.reversed() } else { MUTED };
        (is_listed || view == inbox.view)
            .then(|| Span::styled(format!(" {name} ({count}) "), style))
    };
    Line::from_iter(views.into_iter().filter_map(tab))
}

fn list(session: &mut Session, columns: usize, most: usize) -> Lines {
    let (inbox, most) = (&session.inbox, most.max(1));
    let rows = inbox.rows();
    let at = rows.iter().position(|row| row.place() == inbox.cursor).unwrap_or(0);
    // With a row above and one below, where there is room: a heading, or what comes next.
    let margin = usize::from(most > 2);
    let top =
        session.list_top.min(at.saturating_sub(margin)).max((at + margin + 1).saturating_sub(most));
    session.list_top = top.min(rows.len().saturating_sub(most));
    let on_show = rows.iter().enumerate().skip(session.list_top).take(most);
    on_show.map(|(index, row)| row_line(inbox, *row, index == at, columns)).collect()
}

fn row_line(inbox: &Inbox, row: Row, is_current: bool, columns: usize) -> Line<'static> {
    let projects = &inbox.overview.projects;
    let (mark, text, note, style) = match row {
        Row::Heading(group) => {
            let style = if group.heading.kind == GroupKind::Risk { DANGER } else { STRONG };
            let title = format!("{} ({})", details::title(group, projects), group.total);
            return Line::styled(clipped(&title, columns), style);
        }
        Row::Item(group, item) => {
            let tick = if inbox.is_ticked(item) { "[x] " } else { "[ ] " };
            let tick = if group.is_selectable { tick } else { "    " };
            let (risk, style) =
                if item.record.risks.is_empty() { ("", MUTED) } else { ("! ", DANGER) };
            (
                format!("{tick}{risk}"),
                one_line(&item.record.fact, columns),
                details::note(item, projects),
                style,
            )
        }
        Row::Closed(group) => {
            let count = crate::words::counted(group.total as usize, "fact", "facts");
            ("[+] ".into(), details::title(group, projects), count, MUTED)
        }
        Row::Rest(group) => {
            let more = format!("… and {} more", group.total as usize - group.items.len());
            ("    ".into(), more, String::new(), MUTED)
        }
        Row::Pair(pair) => {
            let note = if pair.relation == Relation::Updates {
                "probably an update"
            } else {
                "seems a repeat"
            };
            (String::new(), one_line(&pair.newer.fact, columns), note.into(), MUTED)
        }
        Row::Question(question) => ("[?] ".into(), question.title.clone(), String::new(), MUTED),
    };
    let mark = format!("{}{mark}", if is_current { "> " } else { "  " });
    let note = if columns < COLUMNS_FOR_NOTES {
        String::new()
    } else {
        clipped(&format!("  {note}"), columns / 3)
    };
    let room = columns - width(&mark) - width(&note);
    let text = clipped(&text, room);
    let gap = " ".repeat(room.saturating_sub(width(&text)));
    let mark = Span::styled(mark, if style == DANGER { style } else { PLAIN });
    let line = Line::from_iter([mark, Span::raw(text + &gap), Span::styled(note, style)]);
    line.style(if is_current { Style::new().reversed() } else { PLAIN })
}

fn rule(dialog: Option<&Dialog>, has_more: bool, columns: usize) -> Line<'static> {
    let more = if has_more { " more: Space " } else { "" };
    let title = dialog
        .map(|it| clipped(&format!("{} ", it.title), columns - more.len()))
        .unwrap_or_default();
    let line = "─".repeat(columns - width(&title) - more.len());
    Line::from_iter([
        Span::styled(title, STRONG),
        Span::styled(line, MUTED),
        Span::styled(more, WARNING),
    ])
}

/// The lines on show, where in them the caret is, and whether more follow.
fn body(session: &mut Session, columns: usize) -> (Lines, Option<(usize, usize)>, bool) {
    let room = session.room;
    let texts = session.dialog.as_ref().map_or(&session.pane.texts, |dialog| &dialog.texts);
    let is_read_only = session
        .dialog
        .as_ref()
        .is_none_or(|it| matches!(it.answer, Answer::Yes(_) | Answer::Nothing));
    // A file may have thousands of facts, of which only those up to here are wrapped.
    let wanted = if is_read_only { session.scroll + room + 1 } else { usize::MAX };
    let mut lines = Vec::from_iter(texts.iter().flat_map(|it| it.wrapped(columns)).take(wanted));
    let (mut caret, mut marked) = (None, None);
    match session.dialog.as_mut().map(|dialog| &mut dialog.answer) {
        Some(Answer::Typed(editor, _)) => {
            editor.columns = columns;
            lines.extend((!lines.is_empty()).then(Line::default));
            let (row, column) = editor.caret();
            let row = lines.len() + row;
            (caret, marked) = (Some((row, column)), Some(row));
            lines.extend(editor.rows().into_iter().map(Line::raw));
        }
        Some(Answer::Picked(options, at)) => {
            marked = Some(lines.len() + *at);
            lines.extend(options.iter().enumerate().map(|(index, (label, _))| {
                let key = if index < 9 { format!("{} ", index + 1) } else { "  ".into() };
                let style = if index == *at { Style::new().reversed() } else { PLAIN };
                Line::from_iter([
                    Span::styled(key, KEY),
                    Span::styled(clipped(label, columns - 2), style),
                ])
            }));
        }
        _ => {}
    }
    session.scroll = match marked {
        Some(row) => session.scroll.clamp((row + 1).saturating_sub(room), row),
        None => session.scroll.min(lines.len().saturating_sub(room)),
    };
    let (scroll, has_more) = (session.scroll, is_read_only && lines.len() > session.scroll + room);
    let caret = caret.map(|(row, column)| (row - scroll, column));
    (lines.into_iter().skip(scroll).take(room).collect(), caret, has_more)
}

/// What came of the last key, and the keys that apply now.
fn foot(session: &Session, columns: usize, height: usize) -> Lines {
    let most = (height / 8).min(3);
    let mut lines = session.message.clone().unwrap_or_default().wrapped(columns);
    lines.truncate(most + 1);
    let named = |keys: &[(&str, &str)]| {
        Vec::from_iter(keys.iter().map(|it| (it.0.to_owned(), it.1.to_owned())))
    };
    let keys = match session.dialog.as_ref().map(|dialog| &dialog.answer) {
        Some(Answer::Typed(..)) => {
            named(&[("Enter", "Done"), ("Esc", "Cancel"), ("Ctrl+J", "New line")])
        }
        Some(Answer::Picked(..)) => named(&[("Enter", "Choose"), ("Esc", "Cancel")]),
        Some(Answer::Yes(_)) => named(&[("y", "Yes"), ("n", "No")]),
        Some(Answer::Nothing) => named(&[("Esc", "Close")]),
        None => {
            let choices = session.pane.choices.iter().filter(|it| !it.label.is_empty());
            let choices = choices.map(|it| (it.key.to_string(), it.label.clone()));
            choices.chain(named(&[("v", "View"), ("?", "Keys"), ("q", "Quit")])).collect()
        }
    };
    let (mut rows, mut used) = (vec![Line::default()], 0);
    for (key, label) in keys {
        let needed = width(&key) + 1 + width(&label);
        if used > 0 && used + needed > columns {
            rows.push(Line::default());
            used = 0;
        }
        used += needed + 2;
        if let Some(row) = rows.last_mut() {
            row.extend([
                Span::styled(key, KEY),
                Span::raw(format!(" {}  ", clipped(&label, columns))),
            ]);
        }
    }
    lines.extend(rows.into_iter().take(most));
    lines
}
