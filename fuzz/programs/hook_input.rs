#![no_main]
vouchsafe_fuzz::search!(hook_input);
