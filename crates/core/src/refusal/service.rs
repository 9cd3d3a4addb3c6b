//! Refusals that concern the service, the app around it and the models that it runs.

use vouchsafe_platform::Cause;

const NEEDS_KEY: &str = "The model needs its key, but";

refusals! {
    /// Why the service or the app refused a request, or cannot do part of its work.
    pub enum ServiceRefusal {
        AlreadyRunning => ServiceAlreadyRunning,
            "Vouchsafe is already running for this vault, as the app or as `vouchsafe serve`.";
        NoAnswer => ServiceNotRunning,
            "The service did not answer. Restart the app, or `vouchsafe serve`.";
        StillRunning => ServiceAlreadyRunning,
            "The service did not stop. Quit the app, or end `vouchsafe serve`.";
        UnknownRequest => InvalidEnvelope,
            "The running service does not know this request. Restart the app to upgrade it.";
        RequestTooLarge { kilobytes: u32 } => InvalidEnvelope,
            "That is over {kilobytes} KB, which no ticket, name or path is.";
        MalformedCall { cause: Cause } => InvalidEnvelope, "{cause}";
        VaultSilent => BackendBusy, "The vault does not answer.";
        PreferenceInvalid { cause: Cause } => InvalidEnvelope,
            "That setting cannot be kept: {cause}.";
        LoginEntryUnwritable { cause: Cause } => UnwritableFile,
            "Start at login could not be set: {cause}.";
        NoNotificationDaemon => BackendUnavailable,
            "Notifications cannot be shown, as no notification daemon answers. Stale facts are \
             still withheld from agents, and wait in Review.";
        OutOfWatches { seconds: u32 } => BackendUnavailable,
            "The system will not watch any more files, so watched files are checked every \
             {seconds} seconds instead. Agents are still never served a fact whose file has \
             changed. On Linux, raise fs.inotify.max_user_watches and max_user_instances.";

        ModelUnknown { given: String, model: String } => ModelUnavailable,
            "`{given}` is neither a folder nor a model that this version can use. It uses {model}.";
        ModelIncomplete { folder: String, missing: String, model: String } => ModelUnavailable,
            "{folder} has no {missing}. The folder must hold tokenizer.json and model.safetensors \
             of {model}.";
        ModelMismatch { origin: String, model: String } => ModelUnavailable,
            "{origin} does not match the checksum of {model}: it is damaged, or of another model. \
             It was not installed.";
        ModelNotDownloaded { host: String, cause: Cause } => ModelUnavailable,
            "The model could not be downloaded from {host}: {cause}. What has arrived is kept. \
             Check the connection and try again, or install it from a folder.";
        ModelDamaged { cause: Cause } => ModelUnavailable,
            "The model is damaged ({cause}). Install it again.";
        ModelDiskFull { folder: String, megabytes: u32 } => ModelUnavailable,
            "The disk is full. The model needs {megabytes} MB in {folder}. Free some space and try \
             again.";
        ModelFileUnusable { path: String, cause: Cause } => ModelUnavailable,
            "{path} cannot be used: {cause}.";
        ModelBeingInstalled => ModelUnavailable,
            "The model is being installed by another window or command. Wait for it to finish.";
        ModelCancelled => ModelUnavailable, "The installation was cancelled.";
        ModelHasNoFolder => ModelUnavailable,
            "This user has no data folder for the model. Set VOUCHSAFE_MODELS to one.";
        ModelFailed { cause: Cause } => ModelUnavailable, "The model could not be run: {cause}.";
        ModelNotLoaded => ModelUnavailable, "The model is not loaded.";

        EndpointKeyMalformed => InvalidEnvelope,
            "A key is one word of plain characters. Copy it again.";
        EndpointKeyMissing => KeyringUnavailable,
            "{} this laptop's keyring does not hold it. Enter it again.", NEEDS_KEY;
        EndpointKeyringFailed { cause: Cause } => KeyringUnavailable,
            "{} the keyring cannot be used ({cause}). Start or unlock it, or keep the key in a \
             file with `vouchsafe init --keystore file`.", NEEDS_KEY;
        EndpointKeyFileUnusable { cause: Cause } => KeyringUnavailable,
            "{} its file cannot be used ({cause}). Enter it again.", NEEDS_KEY;
    }
}
