//! Everything that the interface can ask for. A call's name fixes its input and its result, here
//! and in the generated `ui/src/lib/bindings.ts`.

use std::path::PathBuf;

use serde::Deserialize;
use serde_json::Value;
use vouchsafe_core::model::{Level, MemoryId, RecordId, Relay};
use vouchsafe_core::{
    AgentRow, Decision, Detail, DeviceRow, Draft, Error, ErrorCode, GrantChange, ImportOptions,
    ImportReport, Listing, Overview, Page, Record, Result, Setup, Target,
};
use vouchsafe_files::import_files;
use vouchsafe_ipc::{FolderChoice, FolderInUse, Invitation, Paired, ServiceStatus, Unpaired};

use crate::app::{App, Bridge};

macro_rules! calls {
    ($app:ident; $($name:ident($($field:ident: $type:ty),*) -> $output:ty $body:block)*) => {
        pub fn dispatch($app: &App, name: &str, input: Value) -> Result<Value> {
            let invalid = |cause: String| ErrorCode::InvalidEnvelope.because(cause);
            match name {
                $(stringify!($name) => {
                    #[derive(Deserialize)]
                    struct Input { $($field: $type),* }
                    let Input { $($field),* } =
                        serde_json::from_value(input).map_err(|error| invalid(error.to_string()))?;
                    let output: Result<$output> = $body;
                    serde_json::to_value(output?).map_err(Error::unavailable)
                })*
                _ => Err(invalid(format!("There is no call named {name}."))),
            }
        }

        #[cfg(test)]
        pub fn describe(bindings: &mut crate::bindings::Bindings) {
            $(
                let fields = [$((stringify!($field), bindings.name::<$type>())),*];
                let output = bindings.name::<$output>();
                bindings.call(stringify!($name), &fields, &output);
            )*
        }
    };
}

calls! {
    app;

    overview() -> Overview { app.owner(|owner| owner.overview()) }
    list(listing: Listing) -> Page<Record> { app.owner(|owner| owner.list(&listing)) }
    review(listing: Listing) -> Page<Detail> { app.owner(|owner| owner.review(&listing)) }
    show(memory_id: MemoryId) -> Detail { app.owner(|owner| owner.show(memory_id)) }

    add(draft: Draft) -> Record { app.owner(|owner| owner.add(&draft)) }
    edit(target: Target, draft: Draft, verify: bool) -> Record {
        app.owner(|owner| owner.edit(target, &draft, verify))
    }
    decide(target: Target, decision: Decision) -> Record {
        app.owner(|owner| owner.decide(target, &decision))
    }
    decide_each(targets: Vec<Target>, decision: Decision) -> Vec<Error> {
        app.owner(|owner| owner.decide_each(&targets, &decision))
    }
    resolve(memory_id: MemoryId, keep: RecordId) -> Record {
        app.owner(|owner| owner.resolve(memory_id, keep))
    }
    resolve_with(memory_id: MemoryId, fact: String) -> Record {
        app.owner(|owner| owner.resolve_with(memory_id, &fact))
    }
    forget(memory_id: MemoryId, with_replaced: bool) -> () {
        app.owner(|owner| owner.forget(memory_id, with_replaced))
    }
    import(paths: Vec<PathBuf>, options: ImportOptions) -> ImportReport {
        app.owner(|owner| import_files(owner, &paths, &options))
    }

    agents() -> Vec<AgentRow> { app.owner(|owner| owner.agents()) }
    grant(change: GrantChange) -> AgentRow { app.owner(|owner| owner.grant(&change)) }
    set_default_level(level: Level) -> () { app.owner(|owner| owner.set_default_level(level)) }
    bridge() -> Bridge { app.bridge() }

    setup() -> Setup { app.owner(|owner| owner.setup()) }
    set_up(change: Setup) -> Setup { app.owner(|owner| owner.set_up(&change)) }
    devices() -> Vec<DeviceRow> { app.owner(|owner| owner.devices()) }
    service_status() -> ServiceStatus { app.owner(|owner| app.service()?.status(owner)) }
    invite() -> Invitation { app.service()?.invite() }
    join(ticket: String) -> Paired { app.service()?.join(&ticket) }
    sync_now() -> ServiceStatus { app.service()?.sync_now() }
    remove_device(device: String) -> Unpaired { app.service()?.remove_device(&device) }
    reset_device() -> () { app.service()?.reset_device() }
    use_folder(folder: FolderChoice) -> FolderInUse { app.service()?.use_folder(folder) }
    leave_folder() -> () { app.owner(|owner| owner.leave_folder()) }
    set_relay(relay: Relay) -> () { app.owner(|owner| owner.set_relay(&relay)) }
}
