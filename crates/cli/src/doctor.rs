//! The `doctor` command.

use std::path::Path;

use vouchsafe_core::Result;
use vouchsafe_core::vault::progress::LongWork;
use vouchsafe_service::doctor::{self, Report};

use crate::output::Output;

pub fn run(home: &Path) -> Result<Output> {
    let report = crate::progress::during(LongWork::Checking, || doctor::examine(home));
    let details = report.findings.iter().flat_map(|finding| &finding.detail);
    let output = Output::new(&report, Report::to_string)?.wording(details, ToString::to_string);
    Ok(output.failing_with(report.failure))
}
