//! Everything that the interface can ask for. A call's name fixes its input and its result, here
//! and in the generated `ui/src/lib/bindings.ts`.

use serde_json::Value;
use vouchsafe_core::Result;
use vouchsafe_core::refusal::ServiceRefusal;
use vouchsafe_platform::Cause;

use crate::app::App;

macro_rules! calls {
    ($app:ident; $($name:ident($($field:ident: $type:ty),*) -> $output:ty $body:block)*) => {
        pub fn handler(name: &str) -> Option<super::Handler> {
            match name {
                $(stringify!($name) => Some(|$app, input| {
                    #[derive(serde::Deserialize)]
                    struct Input { $($field: $type),* }
                    let Input { $($field),* } = serde_json::from_value(input).map_err(super::invalid)?;
                    let _ = $app;
                    let output: vouchsafe_core::Result<$output> = $body;
                    serde_json::to_value(output?).map_err(vouchsafe_core::Error::unavailable)
                }),)*
                _ => None,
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

mod agents;
mod backups;
mod consolidation;
mod devices;
mod doctor;
mod history;
mod home;
mod journal;
mod memories;
mod mirror;
mod model;
mod preferences;
mod transfer;

macro_rules! of_each_part {
    ($function:ident) => {
        [
            agents::$function,
            backups::$function,
            consolidation::$function,
            devices::$function,
            doctor::$function,
            history::$function,
            home::$function,
            journal::$function,
            memories::$function,
            mirror::$function,
            model::$function,
            preferences::$function,
            transfer::$function,
        ]
    };
}

type Handler = fn(&App, Value) -> Result<Value>;

pub fn dispatch(app: &App, name: &str, input: Value) -> Result<Value> {
    let handler = of_each_part!(handler).iter().find_map(|handler| handler(name));
    handler.ok_or_else(|| invalid(format!("There is no call named {name}.")))?(app, input)
}

#[cfg(test)]
pub fn describe(bindings: &mut crate::bindings::Bindings) {
    of_each_part!(describe).iter().for_each(|describe| describe(bindings));
}

fn invalid(cause: impl std::fmt::Display) -> vouchsafe_core::Error {
    ServiceRefusal::MalformedCall { cause: Cause::other(cause) }.into()
}
