#include "views/inspector/describe.hpp"

#include "engine/analysis/questions/devices.hpp"
#include "engine/core/text.hpp"
#include "views/theme/text.hpp"

namespace stowage::views {
namespace {

using Outcome = analysis::DeviceAnswer::Outcome;

QString someOf(const QStringList& names) {
    constexpr int kMost = 4;
    if (names.size() <= kMost) return names.join(", ");
    return names.first(kMost - 1).join(", ") + qformat(" and {} more", names.size() - kMost + 1);
}

/// A server can offer hundreds of devices, so those with one answer are told together.
void addDevices(Sheet& sheet, const analysis::RequestTrace& request) {
    constexpr int kMostAnswers = 8;
    std::map<std::pair<Outcome, std::string>, QStringList> byAnswer;
    for (const analysis::DeviceAnswer& device : request.devices)
        byAnswer[{device.outcome, device.why}] += qstr(device.device);

    int told = 0;
    for (const auto& [answer, devices] : byAnswer) {
        if (told++ == kMostAnswers)
            return sheet.text(qformat("and {}", countOf(std::ssize(byAnswer) - kMostAnswers, "other reason")),
                              Tone::Muted);
        if (answer.first == Outcome::Chosen)
            sheet.fact("Chosen", someOf(devices), Tone::Good);
        else if (answer.first == Outcome::Suitable)
            sheet.fact("Would do", someOf(devices));
        else
            sheet.fact("Turned away", someOf(devices) + ": " + qstr(answer.second), Tone::Muted);
    }
}

} // namespace

void describeClaims(Sheet& sheet, const Engine& engine, const simulation::PodView& pod) {
    for (const analysis::ClaimTrace& trace : analysis::traceClaims(engine.playback->simulation(), {pod.ns, pod.name})) {
        sheet.heading("From claim to device");
        sheet.fact("Pod's entry", qstr(trace.entry));
        linkDraObject(sheet, "ResourceClaimTemplate", pod.ns, trace.claimTemplate);
        linkDraObject(sheet, "ResourceClaim", pod.ns, trace.claim);
        sheet.fact(pod.server < 0 ? "Closest server" : "Server", qstr(trace.server));
        for (const std::string& constraint : trace.constraints) sheet.fact("Constraint", qstr(constraint));
        for (const analysis::RequestTrace& request : trace.requests) {
            sheet.fact("Request", qformat("{}: {} of {}", request.request, request.wanted, request.deviceClass),
                       Tone::Accent);
            for (const std::string& selector : request.selectors) sheet.code(qstr(selector));
            addDevices(sheet, request);
        }
    }
}

} // namespace stowage::views
