/** What one US dollar buys of each currency that the page offers. The ECB quotes per euro; these are divided through. */
export const EXCHANGE = {
  as_of: "2026-11-06",
  source: "The European Central Bank's rate, as quoted by third parties",
  per_usd: {
    USD: 1,
    EUR: 0.89566,
    GBP: 0.74711,
    JPY: 158.33,
    INR: 93.92,
    CAD: 1.4066,
    AUD: 1.4554,
    CHF: 0.8189,
    CNY: 6.6713,
    KRW: 1358.73,
  } as Record<string, number>,
};
