#pragma once

#include "engine/simulation/frame.hpp"

namespace stowage::views {

using simulation::Frame;
using FramePtr = std::shared_ptr<const Frame>;

/// A thing in the cluster, by name, so that it means the same in every frame. Nothing stands for the whole cluster.
struct Selection {
    enum class Kind : std::uint8_t { Nothing, Domain, Server, Part, Workload, Pod, Pool };

    Kind kind = Kind::Nothing;
    api::ObjectKey key; ///< Of a workload, a pod or a pool.
    api::Labels labels; ///< Those that a domain's nodes share.
    Name server;
    Name part;

    static Selection ofDomain(const topology::Site& site, int domain);
    static Selection ofServer(Name server) { return {.kind = Kind::Server, .server = server}; }
    static Selection ofPart(Name server, Name part) { return {.kind = Kind::Part, .server = server, .part = part}; }
    static Selection ofPod(Name ns, Name name) { return {.kind = Kind::Pod, .key = {Name(), Name("Pod"), ns, name}}; }
    static Selection ofPool(Name name) {
        return {.kind = Kind::Pool, .key = {Name("stowage"), Name("NodePool"), Name(), name}};
    }
    /// A bare pod is selected as a pod, and a NodePool as a pool.
    static Selection ofWorkload(const api::ObjectKey& key);

    bool operator==(const Selection&) const = default;
};

/// Where a selection is in one frame: -1 for what does not apply, or is not there. A pod comes with its workload and
/// its server, a part with its server, and an outline with its pool.
struct Located {
    int domain = -1;
    int server = -1;
    int part = -1;
    int workload = -1;
    int pod = -1;
    int pool = -1;
    int outline = -1;

    bool operator==(const Located&) const = default;
};

Located locate(const Frame& frame, const Selection& selection);
/// The innermost thing that is located.
Selection selectionOf(const Frame& frame, const Located& located);
/// What an event is about.
Selection subjectOf(const Frame& frame, const cluster::Event& event);
/// Reads `pod/NAMESPACE/NAME`, `node/NAME`, `node/NAME/DEVICE`, `pool/NAME`, or any workload as `KIND/NAMESPACE/NAME`.
/// Empty if the frame has no such thing.
std::optional<Selection> parseSelection(const Frame& frame, std::string_view text);

} // namespace stowage::views
