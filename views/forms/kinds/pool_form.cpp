#include "views/forms/kinds/kinds.hpp"
#include "views/theme/text.hpp"

namespace stowage::views {
namespace {

using namespace spelling;

using manifest::Value;

Value readMigLayout(const std::string& text) {
    return text == "Dynamic" ? Value::string(text) : readNames(text);
}

std::string showLabel(const Value& label) {
    return label.key() + '=' + label.text();
}

Value readLabels(const std::string& text) {
    Value labels = Value::map();
    for (const QString& label : itemsOf(text))
        labels.set(label.section('=', 0, 0).toStdString(), Value::string(label.section('=', 1).toStdString()));
    return labels;
}

std::string showTaint(const Value& taint) {
    const std::string& value = taint["value"].text();
    return taint["key"].text() + (value.empty() ? "" : "=") + value + ':' + taint["effect"].text();
}

Value readTaints(const std::string& text) {
    Value taints = Value::list();
    for (const QString& item : itemsOf(text)) {
        const QString pair = item.section(':', 0, 0);
        Value& taint = taints.append(Value::map({{"key", Value::string(pair.section('=', 0, 0).toStdString())}}));
        if (pair.contains('=')) taint.set("value", Value::string(pair.section('=', 1).toStdString()));
        taint.set("effect", Value::string(item.contains(':') ? item.section(':', 1).toStdString() : "NoSchedule"));
    }
    return taints;
}

void addHardware(FormBuilder& form) {
    const Value& spec = form.at("spec");
    if (spec["machine"].isNull()) return;
    form.machine("spec.machine");
    form.deviceMode("spec.deviceMode", "spec.machine");

    const api::Machine* machine = form.catalogue().find(Name(spec["machine"].text()));
    if ((machine && machine->gpus.count > 0 && machine->gpus.vendor == api::Machine::Vendor::Nvidia) ||
        !spec["hami"].isNull())
        form.box("HAMi shares", "spec.hami.splitCount", kNumber, "no HAMi",
                 "How many pods may share each GPU under HAMi, whose device plugin then offers them");
    std::string profiles;
    if (machine)
        for (const api::MigProfile& profile : machine->gpus.migProfiles) profiles += ' ' + profile.name.str();
    if (!profiles.empty() || !spec["migLayout"].isNull())
        form.box(
            "MIG layout", "spec.migLayout", {showEach<textOf>, readMigLayout}, "Dynamic, or profiles",
            "The partitions of every GPU, with commas between them; or Dynamic, to cut them on demand.\nProfiles:" +
                (profiles.empty() ? " none" : profiles));
}

void addPoolFields(FormBuilder& form) {
    form.box("Name", "metadata.name", kWord, "");
    addHardware(form);

    form.section("Size");
    form.box("Servers", "spec.replicas", kNumber, "0", "How many there are when the run begins");
    form.box("At least", "spec.minReplicas", kNumber, "the same", "The autoscaler removes none below this");
    form.box("At most", "spec.maxReplicas", kNumber, "the same", "The autoscaler adds none above this");

    form.section("Place");
    form.box("Servers a rack", "spec.nodesPerRack", kNumber, "no racks");
    form.box("Racks a block", "spec.racksPerBlock", kNumber, "no blocks");
    form.box("Zones", "spec.zones", kNames, "zone-a, zone-b", "Racks are dealt over them in turn");
    form.box("Labels", "spec.labels", {showEach<showLabel>, readLabels}, "key=value, …");
    form.box("Taints", "spec.taints", {showEach<showTaint>, readTaints}, "key=value:Effect, …",
             "The effect is NoSchedule unless you give another");

    form.section("Provider");
    form.box("Price, $ / h", "spec.pricePerHour", kNumber, "none", "For each server, on demand");
    form.box("Delay", "spec.provisionDelay", kWord, "5m", "From an order to a server that is Ready");
    form.box("Stock", "spec.providerStock", kNumber, "no limit", "The most it can deliver, those running included");
    form.flag("Atomic orders", "spec.atomicScaleUp", false, "Whether it fills an atomic order whole or not at all");
    form.flag("Devices known", "spec.templateHasDevices", true,
              "Whether the autoscaler can see the pool's devices while it has no servers");
    form.flag("Shares known", "spec.templateHasShares", false,
              "Whether Karpenter counts its time slices and partitions, as with a NodeOverlay");

    form.section("Reservation");
    form.box("Reserved servers", "spec.reservation.nodes", kNumber, "none", "Paid for whether they are used or not");
    form.box("Reserved, $ / h", "spec.reservation.pricePerHour", kNumber, "none", "For each reserved server");

    form.section("Spot");
    form.box("Spot, $ / h", "spec.spot.pricePerHour", kNumber, "no spot", "For each spot server");
    form.box("Spot stock", "spec.spot.stock", kNumber, "no limit");
    form.box("Mean lifetime", "spec.spot.meanLifetime", kWord, "for ever", "Until the provider takes a server back");
}

} // namespace

std::vector<FormPage> poolForm() {
    return {{.addFields = addPoolFields}};
}

} // namespace stowage::views
