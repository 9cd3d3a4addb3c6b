//! Consolidating the journal, and the model that may help with it.

use vouchsafe_core::Result;
use vouchsafe_core::background::consolidation::{Consolidated, ModelDestination, Trigger};
use vouchsafe_service::{Consolidation, ConsolidationStatus, ModelChoice};

use crate::app::App;

calls! {
    app;

    consolidate() -> Consolidated { with(app, |it| it.run(Trigger::Request)) }
    consolidation_status() -> ConsolidationStatus { with(app, |it| it.status()) }
    check_consolidation_model(choice: ModelChoice) -> () { with(app, |it| it.check(&choice)) }
    set_consolidation_model(choice: Option<ModelChoice>) -> () { with(app, |it| it.choose(choice.as_ref())) }
    model_destination(url: String, model: String) -> ModelDestination { Ok(ModelDestination::of(&url, &model)) }
}

fn with<T>(app: &App, work: impl FnOnce(&mut Consolidation) -> Result<T>) -> Result<T> {
    app.owner(|owner| work(&mut Consolidation(owner.consolidator())))
}
