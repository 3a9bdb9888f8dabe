/**
 * The preset dictionary of version 1 links. FROZEN: every link ever sent is compressed against these exact bytes, so
 * it must never change, even when fields and prices do. A better dictionary needs a new link version beside this one.
 */
export const DICTIONARY_V1 = '{"scenario":{"version":1,"workload":{"kind":"training"';
