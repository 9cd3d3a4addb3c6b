#![no_main]
vouchsafe_fuzz::search!(model_reply);
