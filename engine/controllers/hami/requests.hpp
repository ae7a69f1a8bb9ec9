#pragma once

#include "engine/api/hami.hpp"
#include "engine/controllers/api_server/admission.hpp"

/// What HAMi makes of a pod's resources.
namespace stowage::controllers::hami {

/// Fills in what a container leaves out, and sends the pod to HAMi's scheduler. It does nothing to a pod that no
/// webhook of the cluster selects.
std::optional<Denial> callWebhook(const cluster::Cluster& cluster, const Applicant& pod, api::PodSpec& spec);

/// One for each container that wants cards, in their order.
std::vector<topology::ShareAsk> asksOf(const api::PodSpec& spec, const api::hami::Devices& devices);

} // namespace stowage::controllers::hami
