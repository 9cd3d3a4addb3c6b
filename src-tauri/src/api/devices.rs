//! This laptop, and sync with the others.

use vouchsafe_core::crdt::{Area, DeviceId, Relay};
use vouchsafe_core::owner::device::{DeviceRow, Setup};
use vouchsafe_core::owner::keeping::{KeepOn, KeepPreview, KeepingGrid};
use vouchsafe_core::replica::{Meeting, Sharing};
use vouchsafe_ipc::{FolderChoice, FolderInUse, Invitation, ServiceStatus, Unpaired};

calls! {
    app;

    setup() -> Setup { app.owner(|owner| owner.setup()) }
    set_up(change: Setup) -> Setup { app.owner(|owner| owner.set_up(&change)) }
    devices() -> Vec<DeviceRow> { app.owner(|owner| owner.devices()) }
    service_status() -> ServiceStatus { app.owner(|owner| app.service()?.status(owner)) }
    invite() -> Invitation { app.invite() }
    cancel_invitation(ticket: String) -> bool { app.service()?.cancel_invitation(Some(ticket)) }
    is_code_cancelled() -> bool { app.service()?.is_code_cancelled() }
    knock(ticket: String) -> Meeting { app.service()?.knock(&ticket) }
    meeting() -> Option<Meeting> { app.service()?.meeting() }
    answer_pairing(sharing: Sharing) -> Meeting { app.service()?.answer_pairing(sharing) }
    decline_pairing() -> bool { app.service()?.decline_pairing() }
    keeping_grid() -> KeepingGrid { app.owner(|owner| owner.keeping_grid()) }
    preview_keep_on(area: Area, on: KeepOn) -> KeepPreview { app.owner(|owner| owner.preview_keep_on(&area, &on)) }
    keep_on(area: Area, on: KeepOn, may_erase: bool) -> () { app.owner(|owner| owner.keep_on(&area, &on, may_erase)) }
    send_new_projects(device: DeviceId, sends: bool) -> () { app.owner(|owner| owner.send_new_projects(device, sends)) }
    sync_now() -> ServiceStatus { app.service()?.sync_now() }
    remove_device(device: String) -> Unpaired { app.service()?.remove_device(&device) }
    reset_device() -> () { app.service()?.reset_device() }
    use_folder(folder: FolderChoice) -> FolderInUse { app.service()?.use_folder(folder) }
    leave_folder() -> () { app.owner(|owner| owner.leave_folder()) }
    set_relay(relay: Relay) -> () { app.owner(|owner| owner.set_relay(&relay)) }
}
