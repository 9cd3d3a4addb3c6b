import { type Component, mount, unmount } from "svelte";

export interface Closable {
  onclose: () => void;
}

export interface DialogAction {
  label: string;
  run: () => Promise<void> | void;
  danger?: boolean;
  disabled?: boolean;
}

/** What an action will erase or change. */
export interface Affected {
  /** Says what will happen to them. */
  label: string;
  /** `note` tells one from its like: a scope, a state, a date. */
  items: { text: string; note?: string }[];
  /** How many there are, if `items` is only the first of them. */
  total?: number;
}

/**
 * A dialog lives apart from the screen and keeps the props that it was opened with. So no reload
 * can lose what was typed in it, or change the revision that it acts on.
 */
export function openDialog<Props extends Closable>(dialog: Component<Props>, props: Omit<Props, "onclose">) {
  let isOpen = true;
  const onclose = () => {
    if (isOpen) void unmount(instance);
    isOpen = false;
  };
  const instance = mount(dialog, { target: document.body, props: { ...props, onclose } as Props });
}

export function isDialogOpen() {
  return document.querySelector("dialog[open]") !== null;
}

/** For a dialog that is not in the first script. It gives way to an open one, which may hold typed text. */
export async function openLoadedDialog<Props extends Closable>(
  loading: Promise<{ default: Component<Props> }>,
  props: Omit<Props, "onclose">,
) {
  const { default: dialog } = await loading;
  if (!isDialogOpen()) openDialog(dialog, props);
}
