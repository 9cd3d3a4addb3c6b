import "@fontsource-variable/inter/wght.css";
import "./styles/theme.css";
import "./styles/base.css";
import "./styles/controls.css";

import { mount } from "svelte";
import App from "./app/App.svelte";
import { onChanged } from "./lib/api.ts";
import { reloadAll } from "./lib/live.svelte.ts";
import { ignoreRepeatedInput } from "./lib/repeated-input.ts";
import { announceFailure } from "./lib/toast.svelte.ts";

// Work that has no place of its own to show a failure in must not fail in silence.
addEventListener("unhandledrejection", ({ reason }) => announceFailure(reason));

ignoreRepeatedInput();

const listening = onChanged(() => void reloadAll());
mount(App, { target: document.body });
// The first paint does not wait for this. Loading again catches a change that came before it.
void listening.then(reloadAll);
