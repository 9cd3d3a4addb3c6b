<!-- @component Projects by laptops: which keeps what. -->
<script lang="ts">
  import { call } from "../../../lib/api.ts";
  import type { KeepingGrid, KeptArea } from "../../../lib/bindings.ts";
  import Refused from "../../../lib/components/Refused.svelte";
  import { Task } from "../../../lib/task.svelte.ts";
  import Section from "../../Section.svelte";
  import { choose, isTicked, keepers } from "./choose.ts";
  import { keyOf, namesOf, STATE_NOTES, t, titleOf } from "./messages.ts";

  let { grid }: { grid: KeepingGrid } = $props();
  const task = new Task();
  const { laptops, areas, new_projects, can_recover } = $derived(grid);

  const recovery = $derived.by(() => {
    if (!can_recover) return t("noPhrase");
    const lost = areas.filter((row) => row.memories > 0 && !row.is_recoverable).map(titleOf);
    return lost.length > 0 ? t("phraseBringsSome", { names: namesOf(lost) }) : t("phraseBringsAll");
  });

  const isLastKeeper = (row: KeptArea, at: number) =>
    isTicked(row.on[at]) && row.on.filter(isTicked).length === 1;
</script>

{#snippet tick(label: string, isOn: boolean, change?: () => Promise<unknown>)}
  <!-- The vault says what is ticked, so a click that is not confirmed must leave it as it is. -->
  <input
    type="checkbox"
    aria-label={label}
    checked={isOn}
    disabled={!change}
    onclick={(event) => {
      event.preventDefault();
      if (change) void task.run(change);
    }}
  />
{/snippet}

<Section title={t("title")} description={t("meaning")}>
  <Refused refusal={task.refusal} />
  <div class="card">
    <table>
      <thead>
        <tr>
          <th scope="col">{t("what")}</th>
          {#each laptops as { device_id, name, this_device } (device_id)}
            <th scope="col">
              <bdi>{name}</bdi>
              {#if this_device}<span class="note muted">{t("thisLaptop")}</span>{/if}
            </th>
          {/each}
          <th scope="col">{t("laterLaptops")}</th>
        </tr>
      </thead>
      <tbody>
        <tr>
          <th scope="row">{t("preferences")}<span class="note muted">{t("always")}</span></th>
          {#each laptops as { device_id, name } (device_id)}
            <td>{@render tick(t("cell", { what: t("preferences"), laptop: name }), true)}</td>
          {/each}
          <td>{@render tick(t("cellLater", { what: t("preferences") }), true)}</td>
        </tr>
        {#each areas as row (keyOf(row))}
          {const what = $derived(titleOf(row))}
          <tr>
            <th scope="row" title={row.area.kind === "project" ? row.area.project_id : undefined}>
              <bdi>{what}</bdi>
              <span class="note muted">
                {t("memories", { count: row.memories })}
                {#if row.is_only_here && row.memories > 0 && laptops.length > 1}
                  · <span class="alone">{t("onlyHere")}</span>
                {/if}
                {#if !row.can_change}· {t("leftOut")}{/if}
              </span>
            </th>
            {#each laptops as { device_id, name }, at (device_id)}
              {const state = $derived(row.on[at] ?? "absent")}
              <td>
                {@render tick(
                  t("cell", { what, laptop: name }),
                  isTicked(state),
                  row.can_change && !isLastKeeper(row, at)
                    ? () => choose(row, keepers(laptops, row, at))
                    : undefined,
                )}
                {#if STATE_NOTES[state]}<span class="note muted">{STATE_NOTES[state]}</span>{/if}
              </td>
            {/each}
            <td>
              {@render tick(
                t("cellLater", { what }),
                !row.is_restricted,
                row.can_change && row.area.kind !== "history"
                  ? () => choose(row, row.is_restricted ? { kind: "everywhere" } : keepers(laptops, row))
                  : undefined,
              )}
            </td>
          </tr>
        {/each}
        {#if laptops.length > 1}
          <tr>
            <th scope="row">{t("newProjects")}<span class="note muted">{t("begunHere")}</span></th>
            {#each laptops as { device_id: device, name, this_device }, at (device)}
              {const sends = $derived(new_projects[at] ?? false)}
              <td>
                {@render tick(
                  t("cell", { what: t("newProjects"), laptop: name }),
                  sends,
                  device && !this_device
                    ? () => call("send_new_projects", { device, sends: !sends })
                    : undefined,
                )}
              </td>
            {/each}
            <td></td>
          </tr>
        {/if}
      </tbody>
    </table>
  </div>
  <p class="muted small">{recovery}</p>
</Section>

<style>
  .card {
    overflow-x: auto;
  }
  table {
    inline-size: 100%;
    border-collapse: collapse;
  }
  th,
  td {
    padding: 8px 10px;
    font-weight: 550;
    text-align: center;
    overflow-wrap: anywhere;
  }
  th:first-child {
    min-inline-size: 160px;
    padding-inline-start: 14px;
    text-align: start;
  }
  thead th {
    font-size: 12px;
    vertical-align: top;
  }
  thead th + th {
    inline-size: 116px;
    min-inline-size: 84px;
  }
  td {
    padding-block-start: 12px;
    vertical-align: top;
  }
  tbody tr {
    border-block-start: 1px solid var(--line);
  }
  .note {
    display: block;
    font-size: 12px;
    font-weight: 400;
  }
  .alone {
    color: var(--warning);
  }
  input {
    inline-size: 20px;
    block-size: 20px;
    margin-inline: auto;
  }
  input:disabled {
    opacity: 0.4;
  }
</style>
