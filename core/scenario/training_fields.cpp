#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "performance/model/model.hpp"
#include "scenario/field.hpp"
#include "scenario/training_inputs.hpp"

namespace flopcost {
namespace {

bool on_images(const Context& c) { return !on_text(c.get<Training>()); }

/// A figure of the preset that the workload names. Models of text have none, and links need not say so.
const Figure* image_figure(const Context& c, std::string_view name) {
  if (c.workload().preset == nullptr) return nullptr;
  const std::string id = join({"image/", c.workload().preset->id, "/", name});
  return c.figures.unlisted().find(id) != nullptr ? c.figures.find(id) : nullptr;
}

Fallback from_preset(std::string_view name, double usual) {
  return [=](const Context& c) {
    const Figure* figure = image_figure(c, name);
    return figure != nullptr ? input_from(figure) : c.assumed(name, usual);
  };
}

Number usual_samples(const Context& c) {
  const Samples samples = image_figure(c, "latent_scale") != nullptr ? Samples::diffusion
                          : image_figure(c, "patch_size") != nullptr ? Samples::images
                                                                     : Samples::text;
  return constant(static_cast<double>(samples));
}

/// Tokens that were stated for a model of text keep their meaning when the model changes.
Number images_in_tokens(const Context& c) {
  const Training& work = c.get<Training>();
  return work.tokens.stated ? derived(std::max(1.0, std::round(work.tokens.given / sequence_length(work)))) : Number{};
}

Number usual_example_len(const Context& c) {
  return constant(std::max(1.0, std::round(c.get<Training>().seq_len * c.assumed("unpacked_fill", 0.5))));
}

double pixels_in_patch(const Training& work) { return work.patch_size * known_or(work.latent_scale, 1); }

}  // namespace

double sequence_length(const Training& work) {
  if (on_text(work)) return work.seq_len;
  const double side = std::floor(work.resolution / pixels_in_patch(work));
  return side * side + work.extra_tokens;
}

double training_tokens(const Training& work) {
  if (on_text(work)) return work.tokens;
  return known_or(work.image_steps * work.global_batch_seqs, work.images) * sequence_length(work);
}

TrainingJob stated_job(const Workload& workload, Precision precision, Stack stack) {
  TrainingJob job{.model = workload.architecture, .precision = precision, .stack = stack};
  const auto* work = workload.as<Training>();
  if (work == nullptr) return job;
  job.seq_len = sequence_length(*work);
  job.global_batch_seqs = work->global_batch_seqs;
  job.flexible_batch = !work->global_batch_seqs.stated;
  job.method = work->method.get();
  job.lora_rank = static_cast<int>(known_or(work->lora_rank, 0));
  job.routing = work->routing.get();
  // Without a vocabulary, tokens that are stated as such can only be patches.
  job.samples = on_text(*work) && job.model.vocab == 0 ? Samples::images : work->samples.get();
  job.filled_share = known_or(work->example_len / job.seq_len, 1);
  return job;
}

void add_image_fields(FieldTable& t) {
  t.add(
       at<&Training::samples>(), "samples", "Trains on",
       "Text is counted in tokens. An image encoder takes patches of pixels, and a diffusion model patches of latents.")
      .choice(kSampleNames)
      .from(usual_samples)
      .changes_layout();
  t.add(at<&Training::resolution>(), "resolution", "Resolution", "The side of each square image.")
      .whole("pixels", 1, 16'384)
      .usual(128, 1024)
      .when(on_images)
      .from(from_preset("resolution", 256))
      .changes_layout();
  t.add(at<&Training::latent_scale>(), "latent_scale", "Latent scale",
        "The pixels along each side that the autoencoder turns into one latent. Its own work is not counted.")
      .whole("pixels", 1, 64)
      .usual(4, 32)
      .when([](const Context& c) { return c.get<Training>().samples.is(Samples::diffusion); })
      .from(from_preset("latent_scale", 8))
      .changes_layout();
  t.add(at<&Training::patch_size>(), "patch_size", "Patch size",
        "The side of the square of pixels, or of latents, that makes one token.")
      .whole("", 1, 256)
      .usual(1, 32)
      .when(on_images)
      .from([](const Context& c) {
        const Figure* figure = image_figure(c, "patch_size");
        if (figure != nullptr) return input_from(figure);
        return known(c.get<Training>().latent_scale) ? c.assumed("latent_patch_size", 2) : c.assumed("patch_size", 16);
      })
      .changes_layout();
  t.add(at<&Training::extra_tokens>(), "extra_tokens", "Other tokens for each image",
        "A class token, or a caption's tokens where they pass through the same layers.")
      .whole("tokens", 0, 1e5)
      .usual(0, 512)
      .when(on_images)
      .from(from_preset("extra_tokens", 0))
      .changes_layout();
  t.add(at<&Training::image_steps>(), "image_steps", "Training steps",
        "In place of images: the steps to run, each of one global batch.")
      .whole("steps", 1, 1e10)
      .usual(1e4, 1e7)
      .when(on_images)
      .empty_means("images are given")
      .changes_layout();
  t.add(at<&Training::images>(), "images", "Training images",
        "All the images that the run passes through the model, counting each epoch.")
      .number("images", 1, 1e14)
      .usual(1e6, 4e10)
      .when([](const Context& c) { return on_images(c) && !c.get<Training>().image_steps.stated; })
      .from(images_in_tokens)
      .required()
      .changes_layout();
}

void add_packing_and_routing_fields(FieldTable& t) {
  t.add(at<&Training::packed>(), "packed", "Examples are packed",
        "Short examples are joined to fill each sequence. Without that, each is padded, and padding takes time too.")
      .flag()
      .when([](const Context& c) { return !on_images(c); })
      .defaults_to(1)
      .changes_layout();
  t.add(at<&Training::example_len>(), "example_len", "Mean example length",
        "Tokens in the average example, before it is padded to the sequence length.")
      .whole("tokens", 1, 1e7)
      .usual(100, 8192)
      .when([](const Context& c) { return !on_images(c) && !c.get<Training>().packed.on(); })
      .from(usual_example_len)
      .changes_layout();
  t.add(at<&Training::routing>(), "routing", "Routing to experts",
        "Real routing loads experts unevenly. Automatic is real, but balanced for vendor tuning, as in benchmarks.")
      .choice(kRoutingNames)
      .when([](const Context& c) { return expert_layers(c.workload().architecture) > 0; })
      .defaults_to(0)
      .changes_layout();
}

void check_training(const Workload& workload, Faults& faults) {
  const auto* work = workload.as<Training>();
  if (work == nullptr) return;
  const auto refuse = [&](std::string_view key, const char* why) { faults.add(join({workload.path, ".", key}), why); };
  if (work->example_len > work->seq_len) refuse("example_len", "An example cannot be longer than the sequence length.");
  if (on_text(*work)) return;
  if (work->resolution < pixels_in_patch(*work)) refuse("resolution", "The image is smaller than one patch.");
  if (!work->image_steps.stated) return;
  if (work->images.stated) refuse("image_steps", "Give images or steps, not both.");
  if (!work->global_batch_seqs.stated) refuse("global_batch_seqs", "Steps need the images in each step.");
}

}  // namespace flopcost
