//! Consolidating the journal, and the model that may help with it.

use std::sync::{Arc, Mutex};

use vouchsafe_clients::ClientId;
use vouchsafe_core::Result;
use vouchsafe_core::background::consolidation::{Consolidated, Learnt, ModelDestination, Trigger};
use vouchsafe_core::refusal::LearningRefusal;
use vouchsafe_platform::lock;
use vouchsafe_service::{Consolidation, ConsolidationStatus, Learning, LearningOffer, ModelChoice};

use crate::app::App;

/// The run that this window began with a client.
static LEARNING: Mutex<Option<Arc<Learning>>> = Mutex::new(None);

calls! {
    app;

    consolidate() -> Consolidated { with(app, |it| it.run(Trigger::Request)) }
    consolidation_status() -> ConsolidationStatus { with(app, |it| it.status()) }
    check_consolidation_model(choice: ModelChoice) -> () { with(app, |it| it.check(&choice)) }
    set_consolidation_model(choice: Option<ModelChoice>) -> () { with(app, |it| it.choose(choice.as_ref())) }
    model_destination(url: String, model: String) -> ModelDestination { Ok(ModelDestination::of(&url, &model)) }

    learning_clients() -> Vec<ClientId> { with(app, |it| Ok(it.learners())) }
    learning_offer(client: ClientId, limit: Option<u32>) -> LearningOffer { with(app, |it| it.offer(client, limit)) }

    learn(client: ClientId, limit: u32, nightly: bool) -> Consolidated {
        let learning = match &mut *lock(&LEARNING) {
            Some(_) => return Err(LearningRefusal::LearningUnderWay.into()),
            none => Arc::clone(none.insert(Arc::default())),
        };
        let outcome = with(app, |it| it.learn(client, limit, nightly, &learning));
        lock(&LEARNING).take();
        outcome
    }

    learning_progress() -> Option<Learnt> { Ok(lock(&LEARNING).as_ref().and_then(|it| it.progress())) }
    stop_learning() -> () {
        lock(&LEARNING).iter().for_each(|learning| learning.stop());
        Ok(())
    }
}

fn with<T>(app: &App, work: impl FnOnce(&mut Consolidation) -> Result<T>) -> Result<T> {
    app.owner(|owner| work(&mut Consolidation(owner.consolidator())))
}
