#![no_main]
vouchsafe_fuzz::search!(git_files);
