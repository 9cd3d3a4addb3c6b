//! This laptop, and sync with the others.

use vouchsafe_core::crdt::Relay;
use vouchsafe_core::owner::device::{DeviceRow, Setup};
use vouchsafe_ipc::{FolderChoice, FolderInUse, Invitation, Paired, ServiceStatus, Unpaired};

calls! {
    app;

    setup() -> Setup { app.owner(|owner| owner.setup()) }
    set_up(change: Setup) -> Setup { app.owner(|owner| owner.set_up(&change)) }
    devices() -> Vec<DeviceRow> { app.owner(|owner| owner.devices()) }
    service_status() -> ServiceStatus { app.owner(|owner| app.service()?.status(owner)) }
    invite() -> Invitation { app.invite() }
    cancel_invitation(ticket: String) -> bool { app.service()?.cancel_invitation(Some(ticket)) }
    is_code_cancelled() -> bool { app.service()?.is_code_cancelled() }
    join(ticket: String) -> Paired { app.service()?.join(&ticket) }
    sync_now() -> ServiceStatus { app.service()?.sync_now() }
    remove_device(device: String) -> Unpaired { app.service()?.remove_device(&device) }
    reset_device() -> () { app.service()?.reset_device() }
    use_folder(folder: FolderChoice) -> FolderInUse { app.service()?.use_folder(folder) }
    leave_folder() -> () { app.owner(|owner| owner.leave_folder()) }
    set_relay(relay: Relay) -> () { app.owner(|owner| owner.set_relay(&relay)) }
}
