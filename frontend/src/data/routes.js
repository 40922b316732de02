// The API's replies, typed by method and path from its OpenAPI document. Nothing here runs.

/** @typedef {import("openapi").paths} Paths */

/**
 * @template {string} Path
 * @typedef {Path extends `${infer Head}/${infer Rest}` ? [Head, ...Segments<Rest>] : [Path]} Segments
 */

/**
 * A route's segments, with any text in the place of each parameter.
 * @template {string[]} Route
 * @typedef {{[Index in keyof Route]: Route[Index] extends `{${string}}` ? string : Route[Index]}} Pattern
 */

/**
 * The routes that a path fits, with or without a query.
 * @template {string} Path
 * @typedef {Path extends `${infer Bare}?${string}` ? RouteOf<Bare> : {
 *   [Route in keyof Paths]: Segments<`/api/v1${Path}`> extends Pattern<Segments<Route>> ? Route : never
 * }[keyof Paths]} RouteOf
 */

/**
 * @template Operation
 * @typedef {Operation extends {responses: {200: {content: {"application/json": infer Body}}}} ? Body
 *   : Operation extends {responses: {201: {content: {"application/json": infer Body}}}} ? Body
 *   : Operation extends {responses: {204: unknown}} ? null : never} SuccessOf
 */

/**
 * What a request gives. For a path that is no route it is `never`, whose fields tsc refuses.
 * @template {Method} Verb
 * @template {string} Path
 * @typedef {SuccessOf<Paths[RouteOf<Path>][Lowercase<Verb>]>} ReplyTo
 */

/** @typedef {"GET" | "POST" | "PUT" | "PATCH" | "DELETE"} Method */

/**
 * @template Options
 * @typedef {<Verb extends Method, Path extends string>(method: Verb, path: Path, body?: unknown, options?: Options)
 *   => Promise<import("../model/types.js").Result<ReplyTo<Verb, Path>>>} Requester
 */

export {};
