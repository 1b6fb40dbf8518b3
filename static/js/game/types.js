// The shapes of docs/protocol.md. `make lint` generates `Wire` from the server's types.

/** @typedef {Wire.Person} Player */
/** @typedef {Wire.Occupant & {wins?: number}} Seat */
/** @typedef {Wire.Turn} Turn */
/** @typedef {Wire.TimeControl} TimeControl */
/** @typedef {Wire.Clocks} Clocks */
/** @typedef {Wire.Result} Result */
/** @typedef {Wire.Kind} Offer */
/** @typedef {Wire.CurrentGame} Game */
/** @typedef {Wire.Snapshot} Snapshot */
/** @typedef {Wire.MoveEvent} MoveEvent */
/** @typedef {Omit<Wire.RoomPresence, "type">} Presence */
/** @typedef {Wire.Line} ChatLine */

export {};
