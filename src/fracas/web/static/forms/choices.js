// What a field offers, and what it holds.

/** @import { FieldChoice } from "api" */
/** @import { Spot } from "../editor/spot.js" */
/** @import { Condition, Schema, Source } from "./schema.js" */
import { isMap, normal } from "../editor/spot.js";
import { within } from "./schema.js";

/**
 * @typedef {Pick<FieldChoice, "value" | "title"> & Partial<FieldChoice>} Choice
 * @typedef {{choices: Choice[], closed: boolean}} Offer
 * @typedef {Record<string, Choice[]>} Lists
 */

const YES_OR_NO = [
  { value: "true", title: "yes" },
  { value: "false", title: "no" },
];

/**
 * Any value as text, so that one of the wrong shape can still be seen.
 * @type {(value: unknown) => string}
 */
export function textOf(value) {
  if (Array.isArray(value)) return value.map(textOf).join(", ");
  if (!isMap(value)) return String(value ?? "");
  return textOf(Object.entries(value).map(([name, own]) => `${name}: ${textOf(own)}`));
}

/**
 * The items of a list, which a file may also give as `a, b`.
 * @type {(value: unknown) => string[]}
 */
export const itemsOf = (value) =>
  Array.isArray(value)
    ? value.map(textOf)
    : textOf(value)
        .split(/[,;]/)
        .flatMap((item) => item.trim() || []);

/** @type {(choices: Choice[], word: string) => Choice | undefined} */
export const choiceFor = (choices, word) =>
  choices.find(({ value }) => value === word) ??
  choices.find(({ value, title }) => [value, title].map(normal).includes(normal(word)));

/** @type {(condition: Condition, valueAt: (name: string) => unknown) => boolean} */
export const holds = (condition, valueAt) =>
  Object.entries(condition).some(([name, words]) =>
    itemsOf(valueAt(name)).some((item) => !words.length || words.includes(normal(item))),
  );

/** @type {(spot: Spot | null, key: string) => string[]} */
function namesIn(spot, key) {
  if (!spot) return [];
  // A list reads as its items merged, and a side's would give the names of other sheets.
  const has = isMap(spot.value) && spot.at(key).value !== undefined;
  return has ? spot.at(key).names : namesIn(spot.parent, key);
}

/** @type {(field: Schema) => Schema} */
const withItems = (field) => ({ ...within(field, field.items ?? field.propertyNames), ...field });

/**
 * A field with no marks takes the list that has its own name.
 * @type {(spot: Spot, schema: Schema) => readonly Source[]}
 */
function sourcesOf(spot, { type, picks, by_track }) {
  const numeric = type === "integer" || type === "number" || by_track;
  return picks ?? (numeric ? [] : [{ list: String(spot.name) }]);
}

/**
 * Each field at or under `spot` whose value, or whose items, are picked from one of these lists.
 * @type {(spot: Spot, schema: Schema, lists: string[]) => {spot: Spot, several: boolean}[]}
 */
export function fieldsPicking(spot, schema, lists) {
  if (spot.value == null || schema.enum) return [];
  if (schema.type === "object") {
    return spot.names.flatMap((name) => {
      const inner = schema.properties?.[normal(name)] ?? schema.additionalProperties;
      return inner ? fieldsPicking(spot.at(name), within(schema, inner), lists) : [];
    });
  }
  const picks = sourcesOf(spot, withItems(schema)).some(({ list = "" }) => lists.includes(list));
  return picks ? [{ spot, several: schema.type === "array" }] : [];
}

/**
 * For a plain value, the items of a list, or the names of a table.
 * @type {(lists: Lists, spot: Spot, field: Schema) => Offer}
 */
export function offerOf(lists, spot, field) {
  if (field.type === "boolean") return { choices: YES_OR_NO, closed: true };
  const schema = withItems(field);
  /** @type {(word: string | number) => Choice} */
  const fixed = (word) => ({
    value: String(word),
    title: String(word).replaceAll("_", " "),
    about: schema.means?.[word],
  });
  /** @type {(value: string) => Choice} */
  const asTyped = (value) => ({ value, title: value });
  if (schema.enum) return { choices: schema.enum.map(fixed), closed: true };
  if (schema.words) return { choices: schema.words.map(asTyped), closed: !!schema.closed };
  const all = sourcesOf(spot, schema)
    .filter(({ under }) => !under || under === normal(spot.name))
    .flatMap(({ list = "", words = [], names_in }) => [
      ...(Object.hasOwn(lists, list) ? lists[list] : []),
      ...words.map(fixed),
      ...(names_in ? namesIn(spot.parent, names_in).map(asTyped) : []),
    ]);
  const choices = all.filter(({ value }, at) => all.findIndex((c) => c.value === value) === at);
  return { choices, closed: !!schema.closed };
}
