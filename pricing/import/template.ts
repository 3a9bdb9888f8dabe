/** Rows whose provider starts with "Example" show the layout. They are not quotes, and are never imported. */
export const quoteTemplateCsv = `${[
  "provider,instance,accelerator,accelerators_per_node,region,purchase,term_months,price_usd,price_per,upfront_usd_per_node,network_gbps,date,note",
  "Example cloud,,H100,8,,on demand,,2.50,GPU hour,,3200,,Replace these rows with your own quotes",
  "Example cloud,,H100,8,,commitment,12,11000,node month,10000,3200,,The up-front fee is spread over the term",
  "Example host,,B200,8,,commitment,36,700000,node term,,3200,,One sum for the whole term",
  "Example reseller,,H200,8,,buy,,300000,node,,,,A server to own",
].join("\r\n")}\r\n`;
