//! All of the doctor's findings, as data and as text to read or pass on.

use std::fmt::{self, Display, Formatter};

use serde::Serialize;
use ts_rs::TS;
use vouchsafe_core::Error;

use super::{Finding, Status};

#[derive(Clone, Debug, Serialize, TS)]
#[ts(rename = "DoctorReport")]
pub struct Report {
    pub version: &'static str,
    pub system: String,
    pub home: String,
    pub log: String,
    pub findings: Vec<Finding>,
    /// Why the vault cannot be used, if it cannot.
    #[serde(flatten)]
    #[ts(skip)]
    pub failure: Option<Error>,
}

impl Display for Report {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let Self { version, system, home, log, findings, .. } = self;
        writeln!(out, "Vouchsafe {version} on {system}\nVault: {home}\nLog:   {log}\n")?;
        for Finding { status, title, message, detail, remedy, .. } in findings {
            let label = match status {
                Status::Ok | Status::Note => status.to_string(),
                Status::Warning | Status::Fault => status.to_string().to_uppercase(),
            };
            writeln!(out, "{label:<8} {title}: {message}")?;
            let remedy = remedy.as_ref().map(|remedy| format!("To mend it: {remedy}"));
            let detail = detail.as_ref().map(ToString::to_string);
            for line in detail.iter().chain(&remedy).flat_map(|text| text.lines()) {
                writeln!(out, "{:<8} {line}", "")?;
            }
        }
        let count = |status| findings.iter().filter(|finding| finding.status == status).count();
        match (count(Status::Fault), count(Status::Warning)) {
            (0, 0) => write!(out, "\nNothing needs mending."),
            (faults, warnings) => write!(out, "\nFaults: {faults}. Warnings: {warnings}."),
        }
    }
}
