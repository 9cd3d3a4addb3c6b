#![no_main]
vouchsafe_fuzz::search!(transcript);
