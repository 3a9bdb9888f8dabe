// Written by `./dev docs` from the engine's `schema` verb. Edit that, not this file.

export type WorkloadInput = RunInput | TrainingInput | CapacityInput | InferenceInput | PortfolioInput;

export type OptionInput = CloudInput | OwnedInput | HybridInput | ApiInput | PlanInput;

export type FinanceInput = {
  /** They pay a provider's charges as these fall due, but never a sum paid up front. */
  credits?: AllowanceInput[];
  /** Discount rate. What money costs you each year. Later payments count for less in the present cost. */
  discount_rate?: number;
  /** Yearly change in rents. Hourly prices and renewals move by this share at each anniversary. They have gone both ways: AWS cut its H100 list price by 44% in 2025, and raised its blocks by 52% in 2026. */
  rent_change_per_year?: number;
  /** Money that is owed to a provider in any case. */
  spend_commitments?: AllowanceInput[];
  /** Tax write-off. How hardware is deducted: evenly over its life, all in its first year, or by the US five-year schedule. */
  tax_depreciation?: "straight_line" | "immediate" | "macrs5";
  /** Tax rate. Costs lower the tax on your profit by this share, at the end of each 12 months. Leave it empty if you make no profit. The US federal rate is 21%. */
  tax_rate?: number;
};

export type ConstraintsInput = {
  /** Needs CUDA. Rules out every chip but NVIDIA's. */
  needs_cuda?: boolean;
  /** No interruptions. Rules out spot. */
  no_interruptions?: boolean;
  /** Data must stay on site. Rules out every cloud option. */
  on_site?: boolean;
  /** Buy only from. Providers' names, parted by commas. */
  providers?: string;
  /** Data must stay in. Regions or areas, parted by commas. The areas are us, ca, eu, uk, ch, asia, oceania, middle_east and south_america. */
  region?: string;
};

export type AllowanceInput = {
  months: number;
  provider: string;
  usd: number;
};

export type ApiInput = {
  id?: string;
  kind: "api";
  /** Name. What to call this option. */
  label?: string;
  /** Other one-time cost, USD. For the whole option, paid at the start. */
  one_time_usd?: number;
  /** Other yearly cost, USD per year. For the whole option. */
  other_usd_per_year?: number;
  /** Provider. The seller of a quote. It is needed where two providers use one instance name, and for an API's listed prices. */
  provider?: string;
  /** From the shortlist. The next shortlist replaces it. */
  suggested?: boolean;
  /** Cached input price, USD per million tokens. What the API charges for the cached share of prompts. With no discount listed, it is the input price. */
  usd_per_million_cached_tokens?: number;
  /** Input price, USD per million tokens. What the API charges for prompts. */
  usd_per_million_input_tokens?: number;
  /** Output price, USD per million tokens. What the API charges for replies. */
  usd_per_million_output_tokens?: number;
};

export type ArchitectureInput = {
  /** Causal attention. Each token sees only those before it. Off for an encoder. */
  causal?: boolean;
  /** The most tokens that the model was made for. */
  context_limit?: number;
  /** Dense feed-forward width. The width in those layers. */
  dense_ffn?: number;
  /** Dense layers. Layers without experts, in a mixture of experts. */
  dense_layers?: number;
  /** Experts. Routed experts in each layer. Zero for a dense model. */
  experts?: number;
  /** Feed-forward width. In a mixture of experts, that of one expert. */
  ffn?: number;
  /** Gated feed-forward. Three matrices, as in SwiGLU, in place of two. */
  gated_mlp?: boolean;
  groups?: GroupInput[];
  /** Head width. Zero means the hidden width over the heads. With latent attention, include the rotary part. */
  head_dim?: number;
  /** Attention heads. Query heads in each layer. */
  heads?: number;
  /** Hidden width. The width of the residual stream. */
  hidden?: number;
  /** Key-value heads. Fewer than the heads in grouped-query attention. Zero means as many. */
  kv_heads?: number;
  /** Key-value latent rank. For latent attention. Zero for ordinary attention. */
  kv_lora_rank?: number;
  /** Layers. Transformer blocks. */
  layers?: number;
  /** Heads that draft the next tokens. */
  mtp_layers?: number;
  /** Parameters, parameters. Stands for a dense model of usual proportions. */
  parameters?: number;
  /** The layers that a prompt passes through, if not all. */
  prefill_layers?: number;
  /** Query latent rank. For latent attention. Zero if queries are not compressed. */
  q_lora_rank?: number;
  /** Shared experts. Experts that every token passes through. */
  shared_experts?: number;
  /** Sliding layers. Layers that use the window. Zero means all of them. */
  sliding_layers?: number;
  /** Sliding window. The tokens that a sliding layer looks back over. Zero for none. */
  sliding_window?: number;
  /** N-gram tables, which are looked up and never multiplied. */
  table_parameters?: number;
  /** Tied embeddings. The input and output share one embedding table. */
  tied_embeddings?: boolean;
  /** Experts for each token. How many of the routed experts a token passes through. */
  top_k?: number;
  /** Value head width. Zero means the head width. */
  v_head_dim?: number;
  /** Vocabulary. Tokens that the model knows. */
  vocab?: number;
  weights?: WeightsInput;
};

export type CapacityInput = {
  /** Accelerator. The chip that demand is counted in. */
  accelerator: string;
  /** Accelerators at the peak, accelerators. How many are in use when demand is highest. */
  accelerators?: number;
  /** Can wait for idle hours. Only its hours in each month count, so it fills the nodes that other work leaves idle. */
  can_wait?: boolean;
  /** Goes on past the horizon. A term that outlasts the horizon is then charged only up to it, as hardware is. */
  continues?: boolean;
  /** Runs only on CUDA. This part stays on NVIDIA's chips. */
  cuda_only?: boolean;
  /** Software you run today. Options on any other stack pay for a port: CUDA is NVIDIA's, Neuron is AWS's, XLA runs TPUs and ROCm is AMD's. */
  current_software?: "cuda" | "neuron" | "xla" | "rocm" | "gaudi";
  /** Data kept, GB. Data sets and weights that a cloud option keeps in object storage. */
  data_gb?: number;
  demand?: {
    accelerators: number;
    share: ShareInput;
  }[];
  demand_series?: number[];
  /** Shape of demand. Steady: all are busy for the share of time that you give. Always on: all, always. Office hours: all for 50 hours a week, else a tenth. Campaigns: all for a quarter of the time, half for a quarter, else an eighth. */
  demand_shape?: "steady" | "always_on" | "office_hours" | "campaigns";
  /** Data sent out, GB. All that a cloud option sends to the internet over the whole period. */
  egress_gb?: number;
  /** Ends before month. A training run must be done by then. */
  end_month?: number;
  /** Early exit, months. Stop after this month, having planned for the whole horizon. Hardware is sold; commitments are still owed. */
  exit_month?: number;
  /** Monthly growth. Demand grows by this share from each month to the next. */
  growth_per_month?: number;
  /** Yearly growth. Demand steps up by this share at each anniversary. */
  growth_per_year?: number;
  kind: "capacity";
  /** Horizon, months. The period that the options are compared over. */
  months: number;
  /** Needs a fast network. Jobs span several nodes, so an offer with no known fabric between them is not dependable. */
  needs_fabric?: boolean;
  /** Reference model. Options on another chip are sized to train this model equally fast. */
  reference_model?: string;
  /** Starts in month. Months are counted from 0, which is today. */
  start_month?: number;
  /** Utilisation. The share of the time that they are all busy. */
  utilization?: number;
};

export type CapacityPartInput = {
  /** Accelerator. The chip that demand is counted in. */
  accelerator: string;
  /** Accelerators at the peak, accelerators. How many are in use when demand is highest. */
  accelerators?: number;
  /** Can wait for idle hours. Only its hours in each month count, so it fills the nodes that other work leaves idle. */
  can_wait?: boolean;
  /** Runs only on CUDA. This part stays on NVIDIA's chips. */
  cuda_only?: boolean;
  demand?: {
    accelerators: number;
    share: ShareInput;
  }[];
  demand_series?: number[];
  /** Shape of demand. Steady: all are busy for the share of time that you give. Always on: all, always. Office hours: all for 50 hours a week, else a tenth. Campaigns: all for a quarter of the time, half for a quarter, else an eighth. */
  demand_shape?: "steady" | "always_on" | "office_hours" | "campaigns";
  /** Ends before month. A training run must be done by then. */
  end_month?: number;
  /** Monthly growth. Demand grows by this share from each month to the next. */
  growth_per_month?: number;
  /** Yearly growth. Demand steps up by this share at each anniversary. */
  growth_per_year?: number;
  id: string;
  kind: "capacity";
  /** Needs a fast network. Jobs span several nodes, so an offer with no known fabric between them is not dependable. */
  needs_fabric?: boolean;
  /** Reference model. Options on another chip are sized to train this model equally fast. */
  reference_model?: string;
  /** By chip: the work of one chip for a capacity part, or else its tokens a second. 0 keeps the part off it. */
  speeds?: {
    [k: string]: number;
  };
  /** Starts in month. Months are counted from 0, which is today. */
  start_month?: number;
  /** Utilisation. The share of the time that they are all busy. */
  utilization?: number;
};

export type CloudInput = {
  /** Chip. The accelerator in each node. */
  accelerator?: string;
  /** Accelerators in a node, accelerators. A node is one server or instance. */
  accelerators_per_node?: number;
  /** Days booked, days. The length of the block, if you have one in mind. */
  booked_days?: number;
  /** Rent while waiting, USD per node-hour. Demand is rented at this price until the hardware arrives or the term starts. It starts at the lowest on-demand price for the chip among your options, quotes aside, or else at a large cloud's. */
  bridge_usd_per_node_hour?: number;
  /** Checkpoint speed, GB/s. How fast each node writes. */
  checkpoint_gb_per_s_per_node?: number;
  /** Checkpoint time, minutes. How long saving the state holds up the work. */
  checkpoint_minutes?: number;
  /** Checkpoints kept, checkpoints. Held in object storage during the run. */
  checkpoints_kept?: number;
  /** Context parallelism. Chips that share each sequence. */
  context_parallel?: number;
  /** Contingency. A reserve on top of all else. */
  contingency_share?: number;
  /** Cross-region traffic, GB. In all. */
  cross_region_gb?: number;
  /** Cross-region price, USD per GB. To a region on the same continent. */
  cross_region_usd_per_gb?: number;
  /** Cross-zone traffic, GB. In all. A cluster's own traffic stays in one zone and is free. */
  cross_zone_gb?: number;
  /** Cross-zone price, USD per GB. For each GB moved, both ends' charges together. */
  cross_zone_usd_per_gb?: number;
  /** Data to move, GB. Moved once, into or out of this option. */
  data_move_gb?: number;
  /** Price of moving data, USD per GB. It starts at the first paid tier of AWS's internet traffic. */
  data_move_usd_per_gb?: number;
  /** Negotiated discount. Taken off the compute charges. */
  discount_share?: number;
  /** Disk, GB per node. Block storage attached to each node. */
  disk_gb_per_node?: number;
  /** Disk price, USD per GB-month. General-purpose SSD. */
  disk_usd_per_gb_month?: number;
  /** Disks outlast their nodes. They are billed while their nodes are stopped too. */
  disks_kept?: boolean;
  /** Internet traffic price, USD per GB. One rate in place of the tiers and the free allowance. */
  egress_usd_per_gb?: number;
  /** Goes on without a lost node. The job restarts on the nodes that are left, and takes the replacement in when it comes. */
  elastic?: boolean;
  /** Traffic through endpoints, GB. In all. */
  endpoint_gb?: number;
  /** Endpoint traffic price, USD per GB. For each GB through an endpoint. */
  endpoint_usd_per_gb?: number;
  /** Endpoint price, USD per hour. For each hour that one exists. */
  endpoint_usd_per_hour?: number;
  /** Interface endpoints, endpoints. Private links to the provider's services, counted in each zone. */
  endpoints?: number;
  /** Expert parallelism. Chips that the experts are spread over. */
  expert_parallel?: number;
  /** Flexible plan. The dearer plan, which can move between instance families. */
  flexible?: boolean;
  /** Grid carbon, g CO2e per kWh. For the report of emissions. It changes no cost. */
  grams_co2e_per_kwh?: number;
  /** Time between interruptions, hours. For the whole job, in place of a rate for each node: reclaims often come together. Twice a day is 12 hours. */
  hours_between_interruptions?: number;
  id?: string;
  /** Instance. The machine type. For a quote, name an accelerator and a price instead. */
  instance?: string;
  /** Interruptions, per node-day. Failures and spot reclaims. Each one stops the whole job. */
  interruptions_per_node_day?: number;
  kind: "cloud";
  /** Name. What to call this option. */
  label?: string;
  /** Software licences, USD per accelerator-year. Plain CUDA needs none. NVIDIA AI Enterprise lists at 4,500 US dollars for each GPU. */
  licence_usd_per_accelerator_year?: number;
  /** Logs, GB per node-day. Sent to the provider's monitoring service. */
  log_gb_per_node_day?: number;
  /** Log price, USD per GB. For each GB taken in. */
  log_usd_per_gb?: number;
  /** Managed-service uplift. Added to the compute charges. SageMaker adds about 15% for training jobs and 20% for HyperPod. */
  managed_uplift?: number;
  /** Marketplace offer. Machines that third parties host. */
  marketplace?: boolean;
  /** Most nodes on offer, nodes. The largest fleet that you could get. */
  max_nodes?: number;
  /** Metrics, per node. Custom metrics that each node reports. */
  metrics_per_node?: number;
  /** Model FLOPs utilisation (MFU). The share of the chip's peak arithmetic that goes to the model. */
  mfu?: number;
  /** Micro-batch. Sequences that a chip works on at once. */
  micro_batch?: number;
  /** NAT gateways, gateways. They give private nodes a way out to the internet. */
  nat_gateways?: number;
  /** Traffic through NAT, GB. In all: images and packages. A free gateway endpoint carries object storage. */
  nat_gb?: number;
  /** NAT traffic price, USD per GB. For each GB through a gateway. */
  nat_usd_per_gb?: number;
  /** NAT gateway price, USD per hour. For each hour that one exists. */
  nat_usd_per_hour?: number;
  /** Network, Gbit/s. Each node's bandwidth to the others. */
  network_gbps?: number;
  /** Nodes, nodes. The size of the fleet. */
  nodes?: number;
  /** Object reads, requests. Requests in all. */
  object_reads?: number;
  /** Object storage price, USD per GB-month. One rate in place of the tiers. */
  object_usd_per_gb_month?: number;
  /** Object writes, requests. Requests in all. */
  object_writes?: number;
  /** Share on demand. The share of the nodes rented on demand, not as spot. */
  on_demand_share?: number;
  /** On-demand price, USD per node-hour. For the on-demand part of a spot fleet, and for demand that outgrows a fixed fleet in a simulation. */
  on_demand_usd_per_node_hour?: number;
  /** Other one-time cost, USD. For the whole option, paid at the start. */
  one_time_usd?: number;
  /** Other yearly cost, USD per year. For the whole option. */
  other_usd_per_year?: number;
  /** Pipeline stages. Groups of chips that each hold some of the layers. */
  pipeline_parallel?: number;
  /** Ported already. Your code runs on this chip's software today. */
  ported?: boolean;
  /** Porting time, days. Calendar days before the run can start. It counts against the deadline once you state it. */
  porting_days?: number;
  /** Porting effort, engineer-weeks. Moving the code to this chip's software. No published figure exists. */
  porting_weeks?: number;
  /** Its precision. This option's own number format. */
  precision?: "bf16" | "fp8" | "int8" | "fp4" | "int4" | "native";
  /** Paid in advance. The share of a term's hourly charges that is due at its start. The rest is paid month by month. */
  prepay_share?: number;
  /** Provider. The seller of a quote. It is needed where two providers use one instance name, and for an API's listed prices. */
  provider?: string;
  /** Purchase option. On demand and spot are paid by the hour, and spot can be taken back. A commitment is paid for its whole term; a capacity block is a booking paid in advance. */
  purchase?: "on_demand" | "spot" | "commitment" | "capacity_block";
  /** Date of the quote. Such as 2026-12-01, or "undated". It marks a seller's quote, from which no other option takes a price. */
  quoted_on?: string;
  /** Recomputation. Activations that are worked out again, to save memory. */
  recompute?: "automatic" | "none" | "selective" | "full";
  /** Region. Left out: us-east-1 if it is offered there, or else the cheapest region. */
  region?: string;
  /** Restart time, minutes. From having nodes again to working again. */
  restart_minutes?: number;
  /** Scaling efficiency. Lower it if your hours or steps were worked out from a smaller fleet. */
  scaling_efficiency?: number;
  /** Set-up and debugging, hours. Hours that the fleet is paid for before useful work starts. */
  setup_hours?: number;
  /** Sharding. What data-parallel replicas divide among them: nothing, the optimiser, or all. */
  sharding?: "automatic" | "none" | "optimizer" | "full";
  /** Shared file system, GB per node. Sized for the peak fleet, and kept throughout. */
  shared_fs_gb_per_node?: number;
  /** Shared file system price, USD per GB-month. Managed Lustre. */
  shared_fs_usd_per_gb_month?: number;
  /** Snapshots, GB. Machine images and disk copies, for the whole fleet. */
  snapshot_gb?: number;
  /** Snapshot price, USD per GB-month. Standard tier. */
  snapshot_usd_per_gb_month?: number;
  /** Share of the estimated speed, times. 1 means as fast as estimated, and 0.8 a fifth slower. Its range is as wide as the evidence is thin. */
  speed_factor?: number;
  /** Its software tuning. A competent team's own software or an engine as installed; or as tuned as the vendor's benchmark. */
  stack?: "team" | "vendor";
  /** Term starts in, months. From today. A job waits for it, and ongoing work is rented by the hour until then. */
  start_month?: number;
  /** Steps a second, steps a second. Measured on this option's whole fleet. */
  steps_per_second?: number;
  /** From the shortlist. The next shortlist replaces it. */
  suggested?: boolean;
  /** Support plan. A share of each month's bill, in bands. Smaller clouds charge none; AWS's bands stand in for the other large ones'. */
  support_plan?: "none" | "business" | "enterprise";
  /** Tensor parallelism. Chips that share each matrix. */
  tensor_parallel?: number;
  /** Term, months. How long the commitment runs. */
  term_months?: number;
  /** Measured speed, tokens/s per chip. Your own steady rate, which replaces the estimate at any fleet size. For serving, count output tokens; a CPU instance counts as one accelerator. */
  tokens_per_s_per_accelerator?: number;
  /** Up-front fee, USD per node. Paid at the start of each term. */
  upfront_usd_per_node?: number;
  /** Cost of an engineer, USD per year. Salary with overheads. */
  usd_per_engineer_year?: number;
  /** Metric price, USD per metric-month. The first tier. */
  usd_per_metric_month?: number;
  /** Hourly price, USD per node-hour. For one whole node. */
  usd_per_node_hour?: number;
  /** Read price, USD per 1,000. Standard tier. */
  usd_per_thousand_reads?: number;
  /** Write price, USD per 1,000. Standard tier. */
  usd_per_thousand_writes?: number;
  /** Kept busy. The share of its life or term that all your work keeps it busy. The job pays its share of the idle time too. */
  utilization?: number;
  /** Wait for a replacement, minutes. The other nodes are paid for meanwhile. */
  wait_minutes?: number;
  /** Work per chip, times. How many of the demand's accelerators one of these replaces. */
  work_ratio?: number;
};

export type FormatInput = "bf16" | "fp8" | "mxfp8" | "int8" | "int4" | "mxfp4" | "nvfp4";

/** Layers that are alike. docs/models.md says which sizes each kind of attention takes. */
export type GroupInput = {
  attention?: {
    conv?: number;
    decay_rank?: number;
    gate_rank?: number;
    head_dim?: number;
    heads?: number;
    index_candidates?: number;
    index_dim?: number;
    index_heads?: number;
    index_pool?: number;
    key_heads?: number;
    keys_are_values?: boolean;
    kind: "full" | "sliding" | "chunked" | "sparse" | "latent" | "compressed" | "linear" | "state_space";
    kv_heads?: number;
    kv_lora_rank?: number;
    o_groups?: number;
    o_lora_rank?: number;
    output_gate?: boolean;
    q_lora_rank?: number;
    ratio?: number;
    rope_dim?: number;
    shares_cache?: boolean;
    state?: number;
    state_groups?: number;
    top_k?: number;
    v_head_dim?: number;
    window?: number;
  };
  layers: number;
  mlp?: {
    expert_ffn?: number;
    expert_latent?: number;
    experts?: number;
    ffn?: number;
    gated?: boolean;
    top_k?: number;
  };
  other_parameters?: number;
};

export type HybridInput = {
  /** Chip. The accelerator in each node. */
  accelerator?: string;
  /** Accelerators in a node, accelerators. A node is one server or instance. */
  accelerators_per_node?: number;
  base: CloudInput | OwnedInput;
  /** Rent while waiting, USD per node-hour. Demand is rented at this price until the hardware arrives or the term starts. It starts at the lowest on-demand price for the chip among your options, quotes aside, or else at a large cloud's. */
  bridge_usd_per_node_hour?: number;
  burst: CloudInput;
  /** Checkpoint speed, GB/s. How fast each node writes. */
  checkpoint_gb_per_s_per_node?: number;
  /** Checkpoint time, minutes. How long saving the state holds up the work. */
  checkpoint_minutes?: number;
  /** Context parallelism. Chips that share each sequence. */
  context_parallel?: number;
  /** Contingency. A reserve on top of all else. */
  contingency_share?: number;
  /** Data to move, GB. Moved once, into or out of this option. */
  data_move_gb?: number;
  /** Price of moving data, USD per GB. It starts at the first paid tier of AWS's internet traffic. */
  data_move_usd_per_gb?: number;
  /** Goes on without a lost node. The job restarts on the nodes that are left, and takes the replacement in when it comes. */
  elastic?: boolean;
  /** Expert parallelism. Chips that the experts are spread over. */
  expert_parallel?: number;
  /** Grid carbon, g CO2e per kWh. For the report of emissions. It changes no cost. */
  grams_co2e_per_kwh?: number;
  /** Time between interruptions, hours. For the whole job, in place of a rate for each node: reclaims often come together. Twice a day is 12 hours. */
  hours_between_interruptions?: number;
  id?: string;
  /** Interruptions, per node-day. Failures and spot reclaims. Each one stops the whole job. */
  interruptions_per_node_day?: number;
  kind: "hybrid";
  /** Name. What to call this option. */
  label?: string;
  /** Software licences, USD per accelerator-year. Plain CUDA needs none. NVIDIA AI Enterprise lists at 4,500 US dollars for each GPU. */
  licence_usd_per_accelerator_year?: number;
  /** Most nodes on offer, nodes. The largest fleet that you could get. */
  max_nodes?: number;
  /** Model FLOPs utilisation (MFU). The share of the chip's peak arithmetic that goes to the model. */
  mfu?: number;
  /** Micro-batch. Sequences that a chip works on at once. */
  micro_batch?: number;
  /** Network, Gbit/s. Each node's bandwidth to the others. */
  network_gbps?: number;
  /** Nodes, nodes. The size of the fleet. */
  nodes?: number;
  /** Other one-time cost, USD. For the whole option, paid at the start. */
  one_time_usd?: number;
  /** Other yearly cost, USD per year. For the whole option. */
  other_usd_per_year?: number;
  /** Pipeline stages. Groups of chips that each hold some of the layers. */
  pipeline_parallel?: number;
  /** Ported already. Your code runs on this chip's software today. */
  ported?: boolean;
  /** Porting time, days. Calendar days before the run can start. It counts against the deadline once you state it. */
  porting_days?: number;
  /** Porting effort, engineer-weeks. Moving the code to this chip's software. No published figure exists. */
  porting_weeks?: number;
  /** Its precision. This option's own number format. */
  precision?: "bf16" | "fp8" | "int8" | "fp4" | "int4" | "native";
  /** Date of the quote. Such as 2026-12-01, or "undated". It marks a seller's quote, from which no other option takes a price. */
  quoted_on?: string;
  /** Recomputation. Activations that are worked out again, to save memory. */
  recompute?: "automatic" | "none" | "selective" | "full";
  /** Restart time, minutes. From having nodes again to working again. */
  restart_minutes?: number;
  /** Scaling efficiency. Lower it if your hours or steps were worked out from a smaller fleet. */
  scaling_efficiency?: number;
  /** Set-up and debugging, hours. Hours that the fleet is paid for before useful work starts. */
  setup_hours?: number;
  /** Sharding. What data-parallel replicas divide among them: nothing, the optimiser, or all. */
  sharding?: "automatic" | "none" | "optimizer" | "full";
  /** Share of the estimated speed, times. 1 means as fast as estimated, and 0.8 a fifth slower. Its range is as wide as the evidence is thin. */
  speed_factor?: number;
  /** Its software tuning. A competent team's own software or an engine as installed; or as tuned as the vendor's benchmark. */
  stack?: "team" | "vendor";
  /** Steps a second, steps a second. Measured on this option's whole fleet. */
  steps_per_second?: number;
  /** From the shortlist. The next shortlist replaces it. */
  suggested?: boolean;
  /** Tensor parallelism. Chips that share each matrix. */
  tensor_parallel?: number;
  /** Measured speed, tokens/s per chip. Your own steady rate, which replaces the estimate at any fleet size. For serving, count output tokens; a CPU instance counts as one accelerator. */
  tokens_per_s_per_accelerator?: number;
  /** Cost of an engineer, USD per year. Salary with overheads. */
  usd_per_engineer_year?: number;
  /** Kept busy. The share of its life or term that all your work keeps it busy. The job pays its share of the idle time too. */
  utilization?: number;
  /** Wait for a replacement, minutes. The other nodes are paid for meanwhile. */
  wait_minutes?: number;
  /** Work per chip, times. How many of the demand's accelerators one of these replaces. */
  work_ratio?: number;
};

export type InferenceInput = {
  /** Tokens a step, tokens. What a step yields on average: one token, and the drafts that prove right. */
  acceptance_length?: number;
  /** Can wait for idle hours. Only its hours in each month count, so it fills the nodes that other work leaves idle. */
  can_wait?: boolean;
  /** Goes on past the horizon. A term that outlasts the horizon is then charged only up to it, as hardware is. */
  continues?: boolean;
  /** Runs only on CUDA. This part stays on NVIDIA's chips. */
  cuda_only?: boolean;
  /** Software you run today. Options on any other stack pay for a port: CUDA is NVIDIA's, Neuron is AWS's, XLA runs TPUs and ROCm is AMD's. */
  current_software?: "cuda" | "neuron" | "xla" | "rocm" | "gaudi";
  /** Data kept, GB. Data sets and weights that a cloud option keeps in object storage. */
  data_gb?: number;
  /** Data sent out, GB. All that a cloud option sends to the internet over the whole period. */
  egress_gb?: number;
  /** Ends before month. A training run must be done by then. */
  end_month?: number;
  /** Early exit, months. Stop after this month, having planned for the whole horizon. Hardware is sold; commitments are still owed. */
  exit_month?: number;
  /** Monthly growth. Demand grows by this share from each month to the next. */
  growth_per_month?: number;
  /** Yearly growth. Demand steps up by this share at each anniversary. */
  growth_per_year?: number;
  /** Headroom. The share of the fleet kept free so that bursts do not queue. */
  headroom?: number;
  /** Prompt length, tokens. Tokens in a typical prompt. */
  input_len: number;
  kind: "inference";
  /** Cache precision, bits. Bits in each value of the key-value cache, which holds the context. */
  kv_bits?: number;
  /** Requests within the targets. The share of requests that must meet each of the two targets, when they arrive at random. */
  latency_percentile?: number;
  model: ModelInput;
  /** Horizon, months. The period that the options are compared over. */
  months: number;
  /** Reply length, tokens. Tokens in a typical reply. */
  output_len: number;
  /** Peak over average, times. The busiest hour's traffic, or a spike's, over the average. */
  peak_to_average?: number;
  /** Precision. The number format of the weights and arithmetic. Training takes bf16 or fp8. int8 and int4 narrow the weights only, and native is each tensor as the checkpoint has it. */
  precision?: "bf16" | "fp8" | "int8" | "fp4" | "int4" | "native";
  /** Cached share of prompts. The share of prompt tokens found in the cache. They are not computed again, but are still attended to. */
  prefix_hit_share?: number;
  /** Time to start a replica, minutes. From renting its nodes to its first reply, all of it billed. The default is 5 minutes, and a second for each GB of weights. */
  replica_start_minutes?: number;
  /** Requests a second, requests a second. The average over the whole day. */
  requests_per_second?: number;
  /** Drafted tokens, tokens. Tokens guessed ahead in each step, by speculative decoding or the model's multi-token prediction. */
  speculative_tokens?: number;
  /** Length of a spike, minutes. How long traffic stays at its peak. */
  spike_minutes?: number;
  /** Rise of a spike, minutes. How long traffic takes to reach its peak. What can arrive while a replica starts must be kept running. */
  spike_rise_minutes?: number;
  /** Spikes a day, spikes a day. How often traffic jumps to its peak. */
  spikes_per_day?: number;
  /** Software tuning. A competent team's own software or an engine as installed; or as tuned as the vendor's benchmark. */
  stack?: "team" | "vendor";
  /** Starts in month. Months are counted from 0, which is today. */
  start_month?: number;
  /** Tokens a day, tokens a day. Prompts and replies together, in place of requests a second. */
  tokens_per_day?: number;
  /** Tokens a month, tokens a month. Prompts and replies together in 730 hours, in place of requests a second. */
  tokens_per_month?: number;
  /** Time per output token, ms. The longest gap between tokens, averaged over one reply. */
  tpot_ms?: number;
  /** Shape of traffic. Flat: the same all day. Daily: one smooth wave a day. Office hours: the peak for 50 hours a week. Spiky: peaks that come without warning. */
  traffic_shape?: "flat" | "daily" | "office_hours" | "spiky";
  /** Time to first token, ms. The longest wait before a reply begins. */
  ttft_ms?: number;
};

export type InferencePartInput = {
  /** Tokens a step, tokens. What a step yields on average: one token, and the drafts that prove right. */
  acceptance_length?: number;
  /** Can wait for idle hours. Only its hours in each month count, so it fills the nodes that other work leaves idle. */
  can_wait?: boolean;
  /** Runs only on CUDA. This part stays on NVIDIA's chips. */
  cuda_only?: boolean;
  /** Ends before month. A training run must be done by then. */
  end_month?: number;
  /** Monthly growth. Demand grows by this share from each month to the next. */
  growth_per_month?: number;
  /** Yearly growth. Demand steps up by this share at each anniversary. */
  growth_per_year?: number;
  /** Headroom. The share of the fleet kept free so that bursts do not queue. */
  headroom?: number;
  id: string;
  /** Prompt length, tokens. Tokens in a typical prompt. */
  input_len: number;
  kind: "inference";
  /** Cache precision, bits. Bits in each value of the key-value cache, which holds the context. */
  kv_bits?: number;
  /** Requests within the targets. The share of requests that must meet each of the two targets, when they arrive at random. */
  latency_percentile?: number;
  model: ModelInput;
  /** Reply length, tokens. Tokens in a typical reply. */
  output_len: number;
  /** Peak over average, times. The busiest hour's traffic, or a spike's, over the average. */
  peak_to_average?: number;
  /** Precision. The number format of the weights and arithmetic. Training takes bf16 or fp8. int8 and int4 narrow the weights only, and native is each tensor as the checkpoint has it. */
  precision?: "bf16" | "fp8" | "int8" | "fp4" | "int4" | "native";
  /** Cached share of prompts. The share of prompt tokens found in the cache. They are not computed again, but are still attended to. */
  prefix_hit_share?: number;
  /** Time to start a replica, minutes. From renting its nodes to its first reply, all of it billed. The default is 5 minutes, and a second for each GB of weights. */
  replica_start_minutes?: number;
  /** Requests a second, requests a second. The average over the whole day. */
  requests_per_second?: number;
  /** Drafted tokens, tokens. Tokens guessed ahead in each step, by speculative decoding or the model's multi-token prediction. */
  speculative_tokens?: number;
  /** By chip: the work of one chip for a capacity part, or else its tokens a second. 0 keeps the part off it. */
  speeds?: {
    [k: string]: number;
  };
  /** Length of a spike, minutes. How long traffic stays at its peak. */
  spike_minutes?: number;
  /** Rise of a spike, minutes. How long traffic takes to reach its peak. What can arrive while a replica starts must be kept running. */
  spike_rise_minutes?: number;
  /** Spikes a day, spikes a day. How often traffic jumps to its peak. */
  spikes_per_day?: number;
  /** Software tuning. A competent team's own software or an engine as installed; or as tuned as the vendor's benchmark. */
  stack?: "team" | "vendor";
  /** Starts in month. Months are counted from 0, which is today. */
  start_month?: number;
  /** Tokens a day, tokens a day. Prompts and replies together, in place of requests a second. */
  tokens_per_day?: number;
  /** Tokens a month, tokens a month. Prompts and replies together in 730 hours, in place of requests a second. */
  tokens_per_month?: number;
  /** Time per output token, ms. The longest gap between tokens, averaged over one reply. */
  tpot_ms?: number;
  /** Shape of traffic. Flat: the same all day. Daily: one smooth wave a day. Office hours: the peak for 50 hours a week. Spiky: peaks that come without warning. */
  traffic_shape?: "flat" | "daily" | "office_hours" | "spiky";
  /** Time to first token, ms. The longest wait before a reply begins. */
  ttft_ms?: number;
};

export type ModelInput = string | ArchitectureInput;

export type OwnedInput = {
  /** Chip. The accelerator in each node. */
  accelerator?: string;
  /** Accelerators for each engineer, accelerators. Staff grow in quarters of a post. */
  accelerators_per_engineer?: number;
  /** Accelerators in a node, accelerators. A node is one server or instance. */
  accelerators_per_node?: number;
  /** Already owned. The money is spent. One more job then costs only its extra power, if the nodes would otherwise stand idle. */
  already_owned?: boolean;
  /** Rent while waiting, USD per node-hour. Demand is rented at this price until the hardware arrives or the term starts. It starts at the lowest on-demand price for the chip among your options, quotes aside, or else at a large cloud's. */
  bridge_usd_per_node_hour?: number;
  /** Life of the build-out, months. What is left of it at the end is credited. */
  buildout_life_months?: number;
  /** Build-out, USD per kW. Power, cooling and racks for a room of your own. */
  buildout_usd_per_kw?: number;
  /** Checkpoint speed, GB/s. How fast each node writes. */
  checkpoint_gb_per_s_per_node?: number;
  /** Checkpoint time, minutes. How long saving the state holds up the work. */
  checkpoint_minutes?: number;
  /** Context parallelism. Chips that share each sequence. */
  context_parallel?: number;
  /** Contingency. A reserve on top of all else. */
  contingency_share?: number;
  /** Data to move, GB. Moved once, into or out of this option. */
  data_move_gb?: number;
  /** Price of moving data, USD per GB. It starts at the first paid tier of AWS's internet traffic. */
  data_move_usd_per_gb?: number;
  /** Loss of value. How its value falls to the resale value: in a straight line, or fastest at first as on the used market. */
  depreciation?: "straight_line" | "market";
  /** Repair downtime. The share of time that a node is out for repair. Spare capacity covers it. */
  downtime_share?: number;
  /** Goes on without a lost node. The job restarts on the nodes that are left, and takes the replacement in when it comes. */
  elastic?: boolean;
  /** Expert parallelism. Chips that the experts are spread over. */
  expert_parallel?: number;
  /** Fabric, USD per node. Switches, optics and cables. Larger clusters pay more for each node. */
  fabric_usd_per_node?: number;
  /** Paid by. A loan or a lease covers the servers. Their network, power, site and people are still yours to pay for. */
  financing?: "cash" | "loan" | "lease";
  /** Grid carbon, g CO2e per kWh. For the report of emissions. It changes no cost. */
  grams_co2e_per_kwh?: number;
  /** Time between interruptions, hours. For the whole job, in place of a rate for each node: reclaims often come together. Twice a day is 12 hours. */
  hours_between_interruptions?: number;
  id?: string;
  /** Idle power, kW per node. What a node draws while it waits. */
  idle_node_kw?: number;
  /** Bringing up the cluster, USD. Paid once, whatever its size. */
  install_usd?: number;
  /** Racking, USD per node. Delivery, racking and burn-in. */
  install_usd_per_node?: number;
  /** Interruptions, per node-day. Failures and spot reclaims. Each one stops the whole job. */
  interruptions_per_node_day?: number;
  kind: "owned";
  /** Name. What to call this option. */
  label?: string;
  /** Lead time, months. From paying to a working cluster. For a job, it counts against the deadline once you state it. */
  lead_months?: number;
  /** Lease term, months. Each term is owed in full, and is renewed at the same payment while the work lasts. */
  lease_months?: number;
  /** Lease payment, USD per node-month. Paid at each month's end, from the day that the servers arrive. No published figure was found. */
  lease_usd_per_node_month?: number;
  /** Software licences, USD per accelerator-year. Plain CUDA needs none. NVIDIA AI Enterprise lists at 4,500 US dollars for each GPU. */
  licence_usd_per_accelerator_year?: number;
  /** Life, months. How long it serves before it is sold and bought again. */
  life_months?: number;
  /** Loan term, months. It is repaid in level sums. What is still owed when the servers are sold is repaid then. */
  loan_months?: number;
  /** Interest rate. Yearly; a twelfth of it is charged each month. Small operators paid 10 to 15% in 2026. */
  loan_rate?: number;
  /** Share borrowed. Of the server price. Small operators could borrow up to 80% in 2026. */
  loan_share?: number;
  /** Most nodes on offer, nodes. The largest fleet that you could get. */
  max_nodes?: number;
  /** Model FLOPs utilisation (MFU). The share of the chip's peak arithmetic that goes to the model. */
  mfu?: number;
  /** Micro-batch. Sequences that a chip works on at once. */
  micro_batch?: number;
  /** Network, Gbit/s. Each node's bandwidth to the others. */
  network_gbps?: number;
  /** Busy power, kW per node. What a node draws at work. */
  node_kw?: number;
  /** Nodes, nodes. The size of the fleet. */
  nodes?: number;
  /** Other one-time cost, USD. For the whole option, paid at the start. */
  one_time_usd?: number;
  /** Other yearly cost, USD per year. For the whole option. */
  other_usd_per_year?: number;
  /** Pipeline stages. Groups of chips that each hold some of the layers. */
  pipeline_parallel?: number;
  /** Ported already. Your code runs on this chip's software today. */
  ported?: boolean;
  /** Porting time, days. Calendar days before the run can start. It counts against the deadline once you state it. */
  porting_days?: number;
  /** Porting effort, engineer-weeks. Moving the code to this chip's software. No published figure exists. */
  porting_weeks?: number;
  /** Its precision. This option's own number format. */
  precision?: "bf16" | "fp8" | "int8" | "fp4" | "int4" | "native";
  /** Power usage effectiveness (PUE), times. What the building draws for each watt of the servers'. It covers cooling. */
  pue?: number;
  /** Date of the quote. Such as 2026-12-01, or "undated". It marks a seller's quote, from which no other option takes a price. */
  quoted_on?: string;
  /** Rated power, kW per node. The most that a node can draw. Rent and build-out are for this. */
  rated_kw?: number;
  /** Recomputation. Activations that are worked out again, to save memory. */
  recompute?: "automatic" | "none" | "selective" | "full";
  /** Colocation rent, USD per kW-month. For each kilowatt under contract. */
  rent_usd_per_kw_month?: number;
  resale_curve?: {
    month: number;
    share: ShareInput;
  }[];
  /** Resale value. The share of the server price that comes back at the end of its life. */
  resale_share?: number;
  /** Restart time, minutes. From having nodes again to working again. */
  restart_minutes?: number;
  /** Scaling efficiency. Lower it if your hours or steps were worked out from a smaller fleet. */
  scaling_efficiency?: number;
  /** Security and compliance, USD per node-year. Audits, insurance and tools. */
  security_usd_per_node_year?: number;
  /** Set-up and debugging, hours. Hours that the fleet is paid for before useful work starts. */
  setup_hours?: number;
  /** Sharding. What data-parallel replicas divide among them: nothing, the optimiser, or all. */
  sharding?: "automatic" | "none" | "optimizer" | "full";
  /** Site. Colocation with metered power, colocation with power in the rent, or a room of your own. */
  site?: "colocation" | "colocation_all_in" | "own_room";
  /** Site power limit, kW. The most rated power that the site can take. */
  site_kw_limit?: number;
  /** Share of the estimated speed, times. 1 means as fast as estimated, and 0.8 a fifth slower. Its range is as wide as the evidence is thin. */
  speed_factor?: number;
  /** Its software tuning. A competent team's own software or an engine as installed; or as tuned as the vendor's benchmark. */
  stack?: "team" | "vendor";
  /** Staff, engineers. Engineers who look after the hardware. Work that a cloud cluster needs too is left out. */
  staff?: number;
  /** Steps a second, steps a second. Measured on this option's whole fleet. */
  steps_per_second?: number;
  /** Shared storage, USD per node. Each node's part of a parallel file system. */
  storage_usd_per_node?: number;
  /** From the shortlist. The next shortlist replaces it. */
  suggested?: boolean;
  /** Support and spares. Each year, as a share of the hardware's price. */
  support_share_per_year?: number;
  /** Tensor parallelism. Chips that share each matrix. */
  tensor_parallel?: number;
  /** Measured speed, tokens/s per chip. Your own steady rate, which replaces the estimate at any fleet size. For serving, count output tokens; a CPU instance counts as one accelerator. */
  tokens_per_s_per_accelerator?: number;
  /** Cost of an engineer, USD per year. Salary with overheads. */
  usd_per_engineer_year?: number;
  /** Electricity price, USD per kWh. With delivery and demand charges. */
  usd_per_kwh?: number;
  /** Server price, USD per node. One whole server with its network cards. Under a lease it sets only the cost of support and spares. */
  usd_per_node?: number;
  /** Kept busy. The share of its life or term that all your work keeps it busy. The job pays its share of the idle time too. */
  utilization?: number;
  /** Wait for a replacement, minutes. The other nodes are paid for meanwhile. */
  wait_minutes?: number;
  /** Work per chip, times. How many of the demand's accelerators one of these replaces. */
  work_ratio?: number;
};

export type PlanInput = {
  /** Contingency. A reserve on top of all else. */
  contingency_share?: number;
  /** Data to move, GB. Moved once, into or out of this option. */
  data_move_gb?: number;
  /** Price of moving data, USD per GB. It starts at the first paid tier of AWS's internet traffic. */
  data_move_usd_per_gb?: number;
  id?: string;
  kind: "plan";
  /** Name. What to call this option. */
  label?: string;
  /** Most to commit, USD. A cap on what all the plan's orders bind together: hardware, whole terms and blocks. */
  max_committed_usd?: number;
  /** Nodes, nodes. The size of the fleet. */
  nodes?: number;
  /** Other one-time cost, USD. For the whole option, paid at the start. */
  one_time_usd?: number;
  /** Orders that are fixed. The rest is planned around them. */
  orders?: {
    month: number;
    nodes: number;
    source: string;
  }[];
  /** Other yearly cost, USD per year. For the whole option. */
  other_usd_per_year?: number;
  /** Left out: the scenario's other options, or else the shortlist. */
  sources?: (CloudInput | OwnedInput)[];
  /** From the shortlist. The next shortlist replaces it. */
  suggested?: boolean;
};

export type PortfolioInput = {
  /** Goes on past the horizon. A term that outlasts the horizon is then charged only up to it, as hardware is. */
  continues?: boolean;
  /** Software you run today. Options on any other stack pay for a port: CUDA is NVIDIA's, Neuron is AWS's, XLA runs TPUs and ROCm is AMD's. */
  current_software?: "cuda" | "neuron" | "xla" | "rocm" | "gaudi";
  /** Data kept, GB. Data sets and weights that a cloud option keeps in object storage. */
  data_gb?: number;
  /** Data sent out, GB. All that a cloud option sends to the internet over the whole period. */
  egress_gb?: number;
  /** Early exit, months. Stop after this month, having planned for the whole horizon. Hardware is sold; commitments are still owed. */
  exit_month?: number;
  /** Monthly growth. Demand grows by this share from each month to the next. */
  growth_per_month?: number;
  /** Yearly growth. Demand steps up by this share at each anniversary. */
  growth_per_year?: number;
  kind: "portfolio";
  /** Horizon, months. The period that the options are compared over. */
  months: number;
  parts: [
    CapacityPartInput | InferencePartInput | TrainingPartInput,
    ...(CapacityPartInput | InferencePartInput | TrainingPartInput)[],
  ];
};

export type RunInput = {
  /** Software you run today. Options on any other stack pay for a port: CUDA is NVIDIA's, Neuron is AWS's, XLA runs TPUs and ROCm is AMD's. */
  current_software?: "cuda" | "neuron" | "xla" | "rocm" | "gaudi";
  /** Data kept, GB. Data sets and weights that a cloud option keeps in object storage. */
  data_gb?: number;
  /** Cost of waiting, USD per day. What each day until the finish costs you. It weighs in the choice of fleet, and is no cash. */
  delay_usd_per_day?: number;
  /** Data sent out, GB. All that a cloud option sends to the internet over the whole period. */
  egress_gb?: number;
  /** Useful hours, hours. How long the work takes when nothing interrupts it. */
  hours?: number;
  kind: "run";
  /** Needs a fast network. Jobs span several nodes, so an offer with no known fabric between them is not dependable. */
  needs_fabric?: boolean;
  /** Steps, steps. In place of hours: the steps to run. Each option then gives its steps a second. */
  steps?: number;
};

export type ShareInput = number;

export type TrainingInput = {
  /** Budget, USD. With a budget, each option gets the fastest fleet that it pays for. */
  budget_usd?: number;
  /** Chance of being on time. The fleet and its booking are sized so that at least this share of simulated outcomes is on time. */
  confidence?: number;
  /** Runs only on CUDA. This part stays on NVIDIA's chips. */
  cuda_only?: boolean;
  /** Software you run today. Options on any other stack pay for a port: CUDA is NVIDIA's, Neuron is AWS's, XLA runs TPUs and ROCm is AMD's. */
  current_software?: "cuda" | "neuron" | "xla" | "rocm" | "gaudi";
  /** Data kept, GB. Data sets and weights that a cloud option keeps in object storage. */
  data_gb?: number;
  /** Deadline, days. The days in which the run must finish, counting only the waits that you state. */
  deadline_days?: number;
  /** Cost of waiting, USD per day. What each day until the finish costs you. It weighs in the choice of fleet, and is no cash. */
  delay_usd_per_day?: number;
  /** Data sent out, GB. All that a cloud option sends to the internet over the whole period. */
  egress_gb?: number;
  /** Ends before month. A training run must be done by then. */
  end_month?: number;
  /** Mean example length, tokens. Tokens in the average example, before it is padded to the sequence length. */
  example_len?: number;
  /** Other tokens for each image, tokens. A class token, or a caption's tokens where they pass through the same layers. */
  extra_tokens?: number;
  /** Finish within, days. The days from today in which the run must be done, with its port and its delivery. */
  finish_by_days?: number;
  /** Global batch, sequences. Sequences, or images, in each step. Left alone, it may move a little to divide evenly over the fleet. */
  global_batch_seqs?: number;
  /** Training steps, steps. In place of images: the steps to run, each of one global batch. */
  image_steps?: number;
  /** Training images, images. All the images that the run passes through the model, counting each epoch. */
  images?: number;
  kind: "training";
  /** Latent scale, pixels. The pixels along each side that the autoencoder turns into one latent. Its own work is not counted. */
  latent_scale?: number;
  /** LoRA rank. The width of the adapters. */
  lora_rank?: number;
  /** Method. Pre-training and full fine-tuning update every weight. LoRA trains small adapters beside frozen weights, and QLoRA holds those weights in 4 bits. */
  method?: "pretrain" | "finetune" | "lora" | "qlora";
  model: ModelInput;
  /** Whole-run overhead. The share of a real run that goes to evaluation, stalls and planned restarts. Failures are counted apart. */
  overhead_share?: number;
  /** Examples are packed. Short examples are joined to fill each sequence. Without that, each is padded, and padding takes time too. */
  packed?: boolean;
  /** Patch size. The side of the square of pixels, or of latents, that makes one token. */
  patch_size?: number;
  /** Precision. The number format of the weights and arithmetic. Training takes bf16 or fp8. int8 and int4 narrow the weights only, and native is each tensor as the checkpoint has it. */
  precision?: "bf16" | "fp8" | "int8" | "fp4" | "int4" | "native";
  /** Resolution, pixels. The side of each square image. */
  resolution?: number;
  /** Routing to experts. Real routing loads experts unevenly. Automatic is real, but balanced for vendor tuning, as in benchmarks. */
  routing?: "automatic" | "real" | "balanced";
  /** Runs planned, runs. How many such runs share the cost of porting to another software stack. */
  runs?: number;
  /** Trains on. Text is counted in tokens. An image encoder takes patches of pixels, and a diffusion model patches of latents. */
  samples?: "text" | "images" | "diffusion";
  /** Sequence length, tokens. Tokens in each training sequence. Attention costs more as it grows. */
  seq_len?: number;
  /** Software tuning. A competent team's own software or an engine as installed; or as tuned as the vendor's benchmark. */
  stack?: "team" | "vendor";
  /** Starts in month. Months are counted from 0, which is today. */
  start_month?: number;
  /** Training tokens, tokens. All the tokens that the run passes through the model. */
  tokens?: number;
};

export type TrainingPartInput = {
  /** Runs only on CUDA. This part stays on NVIDIA's chips. */
  cuda_only?: boolean;
  /** Ends before month. A training run must be done by then. */
  end_month?: number;
  /** Mean example length, tokens. Tokens in the average example, before it is padded to the sequence length. */
  example_len?: number;
  /** Other tokens for each image, tokens. A class token, or a caption's tokens where they pass through the same layers. */
  extra_tokens?: number;
  /** Global batch, sequences. Sequences, or images, in each step. Left alone, it may move a little to divide evenly over the fleet. */
  global_batch_seqs?: number;
  id: string;
  /** Training steps, steps. In place of images: the steps to run, each of one global batch. */
  image_steps?: number;
  /** Training images, images. All the images that the run passes through the model, counting each epoch. */
  images?: number;
  kind: "training";
  /** Latent scale, pixels. The pixels along each side that the autoencoder turns into one latent. Its own work is not counted. */
  latent_scale?: number;
  /** LoRA rank. The width of the adapters. */
  lora_rank?: number;
  /** Method. Pre-training and full fine-tuning update every weight. LoRA trains small adapters beside frozen weights, and QLoRA holds those weights in 4 bits. */
  method?: "pretrain" | "finetune" | "lora" | "qlora";
  model: ModelInput;
  /** Whole-run overhead. The share of a real run that goes to evaluation, stalls and planned restarts. Failures are counted apart. */
  overhead_share?: number;
  /** Examples are packed. Short examples are joined to fill each sequence. Without that, each is padded, and padding takes time too. */
  packed?: boolean;
  /** Patch size. The side of the square of pixels, or of latents, that makes one token. */
  patch_size?: number;
  /** Precision. The number format of the weights and arithmetic. Training takes bf16 or fp8. int8 and int4 narrow the weights only, and native is each tensor as the checkpoint has it. */
  precision?: "bf16" | "fp8" | "int8" | "fp4" | "int4" | "native";
  /** Resolution, pixels. The side of each square image. */
  resolution?: number;
  /** Routing to experts. Real routing loads experts unevenly. Automatic is real, but balanced for vendor tuning, as in benchmarks. */
  routing?: "automatic" | "real" | "balanced";
  /** Trains on. Text is counted in tokens. An image encoder takes patches of pixels, and a diffusion model patches of latents. */
  samples?: "text" | "images" | "diffusion";
  /** Sequence length, tokens. Tokens in each training sequence. Attention costs more as it grows. */
  seq_len?: number;
  /** By chip: the work of one chip for a capacity part, or else its tokens a second. 0 keeps the part off it. */
  speeds?: {
    [k: string]: number;
  };
  /** Software tuning. A competent team's own software or an engine as installed; or as tuned as the vendor's benchmark. */
  stack?: "team" | "vendor";
  /** Starts in month. Months are counted from 0, which is today. */
  start_month?: number;
  /** Training tokens, tokens. All the tokens that the run passes through the model. */
  tokens?: number;
};

/** How the checkpoint stores each kind of tensor. One that is left out is bf16. */
export type WeightsInput = {
  attention?: FormatInput;
  embeddings?: FormatInput;
  experts?: FormatInput;
  mlp?: FormatInput;
  tables?: FormatInput;
};
