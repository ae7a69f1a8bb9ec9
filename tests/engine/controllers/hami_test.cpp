// Each row restates one of HAMi 2.10's own tests, whose name the section has: its cards, its pod and what it expects.

#include "engine/cluster/shared_cards.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/runs.hpp"

#include <random>

#include <fmt/ranges.h>

namespace stowage::controllers {
namespace {

struct HamiCard {
    std::string id;
    int memory = 8000;
    int users = 0;
    int usedMemory = 0;
    int usedCores = 0;
    int places = 10;
    int cores = 100;
    int numaNode = 0;
    bool isHealthy = true;
};

/// 0 leaves a resource out.
struct HamiAsk {
    int cards = 0;
    int memory = 0;
    int cores = 0;
    int percentage = 0;
    bool isInit = false;
};

struct HamiRow {
    std::string story;
    std::vector<std::vector<HamiCard>> nodes;
    std::vector<HamiAsk> containers;
    std::string expected; ///< The cards that its running containers hold, or else the reasons in its message.
    std::string annotations = {};
    std::string cordoned = {};
};

/// With one pod that holds all that is in use.
std::string hamiNodeYaml(const std::string& name, const std::vector<HamiCard>& cards, const std::string& cordoned) {
    std::vector<std::string> registered;
    std::string held;
    int places = 0;
    for (const HamiCard& card : cards) {
        registered.push_back(fmt::format(
            R"({{"id":"{}","index":{},"count":{},"devmem":{},"devcore":{},"type":"NVIDIA","numa":{},"health":{}}})",
            card.id, registered.size(), card.places, card.memory, card.cores, card.numaNode, card.isHealthy));
        places += card.places;
        for (int user = 0; user < card.users; ++user)
            held += fmt::format("{},NVIDIA,{},{}:;", card.id, user == 0 ? card.usedMemory : 0,
                                user == 0 ? card.usedCores : 0);
    }
    return fmt::format(R"(
{{apiVersion: v1, kind: Node, status: {{allocatable: {{cpu: 8, pods: 110, nvidia.com/gpu: {3}}}}},
 metadata: {{name: {0}, annotations: {{hami.io/node-nvidia-register: '[{1}]', hami.io/device-cordon: '{4}'}}}}}}
---
{{apiVersion: v1, kind: Pod, metadata: {{name: on-{0}, annotations: {{hami.io/vgpu-devices-allocated: '{2}'}}}},
 spec: {{nodeName: {0}, containers: [{{name: c}}]}}}}
---)",
                       name, fmt::join(registered, ","), held, places, cordoned);
}

std::string hamiPodYaml(const HamiRow& row) {
    std::array<std::vector<std::string>, 2> containers;
    for (const HamiAsk& ask : row.containers) {
        std::vector<std::string> limits;
        for (const auto& [resource, amount] : {std::pair("gpu", ask.cards),
                                               {"gpumem", ask.memory},
                                               {"gpucores", ask.cores},
                                               {"gpumem-percentage", ask.percentage}})
            if (amount > 0) limits.push_back(fmt::format("nvidia.com/{}: {}", resource, amount));
        containers[ask.isInit ? 0 : 1].push_back(fmt::format("{{name: c{}, resources: {{limits: {{{}}}}}}}",
                                                             &ask - row.containers.data(), fmt::join(limits, ", ")));
    }
    return fmt::format("\n{{apiVersion: v1, kind: Pod, metadata: {{name: p, annotations: {{{}}}}}, spec: {{"
                       "schedulerName: hami-scheduler, initContainers: [{}], containers: [{}]}}}}\n",
                       row.annotations, fmt::join(containers[0], ", "), fmt::join(containers[1], ", "));
}

std::string outcomeOf(const HamiRow& row) {
    std::string yaml;
    for (std::size_t node = 0; node < row.nodes.size(); ++node)
        yaml += hamiNodeYaml(fmt::format("node{}", node + 1), row.nodes[node], row.cordoned);
    const simulation::Simulation run = test::runTo(test::documentOf(yaml + hamiPodYaml(row)), Time{0});
    const cluster::Cluster& cluster = run.cluster();
    const cluster::Pod& pod = cluster[cluster.findPod({Name("default"), Name("p")})];
    if (!pod.node) {
        const std::string& message = pod.why->message;
        const std::size_t from = message.find(": ") + 2;
        return message.substr(from, message.find('.', from) - from);
    }
    std::vector<std::string> shares;
    for (const cluster::DeviceId id : pod.pluginUnits) {
        const cluster::Device& device = cluster[id];
        const topology::ServerLayout& layout = *cluster[device.host].layout;
        shares.push_back(fmt::format("{}={}/{}", layout.sharedCards[layout.units[device.unit].card].id,
                                     device.sharedMemory, device.sharedCores));
    }
    return fmt::to_string(fmt::join(shares, " "));
}

void checkHamiRows(const std::vector<HamiRow>& rows) {
    for (const HamiRow& row : rows) {
        INFO(row.story);
        CHECK(outcomeOf(row) == row.expected);
    }
}

const std::string kPacksCards = "hami.io/gpu-scheduler-policy: binpack";

HamiCard halfUsed(std::string id) {
    return {std::move(id), 8000, 5, 4000, 50};
}

} // namespace

TEST_CASE("HAMi deals cards to containers as in Test_calcScore") {
    const HamiAsk small{1, 1000, 30}, pair{2, 1000, 30}, none;
    const HamiAsk smallInit{.cards = 1, .memory = 1000, .cores = 30, .isInit = true};
    checkHamiRows({
        {"an empty card", {{{"a"}}}, {small}, "a=1000/30"},
        {"a card that is half used", {{halfUsed("a")}}, {small}, "a=1000/30"},
        {"of two equal cards, the last", {{{"a"}, {"b"}}}, {small}, "b=1000/30"},
        {"spread takes the emptier", {{{"a"}, halfUsed("b")}}, {small}, "a=1000/30"},
        {"two cards, the last first", {{{"a"}, {"b"}}}, {pair}, "b=1000/30 a=1000/30"},
        {"two cards that are half used", {{halfUsed("a"), halfUsed("b")}}, {pair}, "b=1000/30 a=1000/30"},
        {"the node with the higher score", {{halfUsed("a")}, {{"b"}}}, {small}, "a=1000/30"},
        {"only the first container has a share", {{{"a"}}}, {small, none}, "a=1000/30", kPacksCards},
        {"only the second", {{{"a"}}}, {none, small}, "a=1000/30", kPacksCards},
        {"only the middle one", {{{"a"}}}, {none, small, none}, "a=1000/30"},
        {"two containers are spread", {{{"a"}, {"b"}}}, {{1, 8000, 30}, small}, "b=8000/30 a=1000/30"},
        {"two containers on one card", {{{"a"}}}, {small, {1, 1000, 40}}, "a=1000/30 a=1000/40"},
        {"a card that is too small", {{{"a", 50}}}, {small}, "1 1/1 CardInsufficientMemory"},
        {"two nodes that say the same", {{{"a", 50}}, {{"b", 50}}}, {small}, "2 1/1 CardInsufficientMemory"},
        {"an init container that lacks memory",
         {{{"a", 8000, 1, 7500}, {"b", 8000, 1, 7500}}},
         {{.cards = 1, .memory = 4000, .cores = 30, .isInit = true}, {1, 100, 30}},
         "1 2/2 CardInsufficientMemory",
         kPacksCards},
        {"one that lacks cores",
         {{{"a", 8000, 1, 0, 80}, {"b", 8000, 1, 0, 80}}},
         {smallInit, {1, 1000, 10}},
         "1 2/2 CardInsufficientCore",
         kPacksCards},
        {"only the second init container has a share",
         {{{"a"}}},
         {{.isInit = true}, smallInit, small},
         "a=1000/30",
         kPacksCards},
        {"an init container's card is free again", {{{"a"}, {"b"}}}, {smallInit, small}, "b=1000/30", kPacksCards},
        {"an init container that wants more cards",
         {{{"a"}, {"b"}}},
         {{.cards = 2, .memory = 1000, .cores = 30, .isInit = true}, small},
         "b=1000/30",
         kPacksCards},
    });
}

TEST_CASE("HAMi gives the reasons of Test_fitInCertainDevice and Test_fitInDevices") {
    const auto used = [](std::string id, int users, int memory, int usedCores, int cores, int numaNode = 1) {
        return HamiCard{std::move(id), 8192, users, memory, usedCores, 4, cores, numaNode};
    };
    const HamiCard usual = used("a", 1, 2048, 1, 4);
    const HamiAsk small{1, 1024, 1, 100};
    checkHamiRows({
        {"an amount of memory goes before a percentage", {{usual}}, {small}, "a=1024/1"},
        {"no place is left", {{used("a", 5, 2048, 1, 4)}}, {small}, "1 1/1 CardTimeSlicingExhausted"},
        {"too many cores", {{usual}}, {{1, 1024, 200, 100}}, "1 1/1 CardInsufficientCore"},
        {"all of a full card", {{{"a", 8000, 1, 8000, 1, 4, 4}}}, {{1, 0, 100, 100}}, "1 1/1 CardInsufficientMemory"},
        {"all the cores of a card in use",
         {{used("a", 1, 2048, 0, 100)}},
         {{1, 100, 100, 100}},
         "1 1/1 ExclusiveDeviceAllocateConflict"},
        {"no cores, of a card that has none left",
         {{used("a", 1, 2048, 1, 1)}},
         {{1, 1024, 0, 100}},
         "1 1/1 CardComputeUnitsExhausted"},
        {"another UUID", {{usual}}, {small}, "1 1/1 CardUuidMismatch", "nvidia.com/use-gpuuuid: abc"},
        {"two cards on different NUMA nodes",
         {{used("a", 1, 2048, 1, 4, 0), used("b", 1, 2048, 1, 4, 1)}},
         {{2, 1024, 1, 100}},
         "1 1/2 AllocatedCardsInsufficientRequest, 1/2 NumaNotFit",
         "nvidia.com/use-gputype: NVIDIA, nvidia.com/numa-bind: 'true'"},
        {"ten cards with four reasons",
         {{used("b", 1, 2048, 1, 100), used("q", 1, 2048, 1, 100), used("i", 1, 2048, 1, 100),
           used("c", 4, 2048, 1, 100), used("j", 4, 2048, 1, 100), used("u", 4, 2048, 1, 100),
           used("l", 4, 2048, 1, 100), used("d", 1, 8048, 1, 100), used("m", 1, 8048, 1, 100),
           used("e", 1, 2048, 90, 100)}},
         {{2, 1024, 20, 100}},
         "1 1/10 CardInsufficientCore, 2/10 CardInsufficientMemory, 3/10 CardUuidMismatch, 4/10 "
         "CardTimeSlicingExhausted",
         "nvidia.com/use-gpuuuid: 'a,f,c,d,e,g,h,j,l,u,m'"},
        {"more cards than the node has", {{usual}}, {{2, 1024, 1, 100}}, "1 NodeInsufficientDevice"},
    });
}

TEST_CASE("HAMi picks the node and the card of Test_Filter") {
    const std::vector<std::vector<HamiCard>> nodes{{{"a", 8000, 1, 2000, 25}, {"b"}},
                                                   {{"c"}, {"d", 8000, 1, 6000, 75}}};
    const auto policies = [](const char* node, const char* card) {
        return fmt::format("hami.io/node-scheduler-policy: {}, hami.io/gpu-scheduler-policy: {}", node, card);
    };
    const HamiAsk small{1, 1000, 20};
    checkHamiRows({
        {"both pack", nodes, {small}, "d=1000/20", policies("binpack", "binpack")},
        {"nodes pack and cards spread", nodes, {small}, "c=1000/20", policies("binpack", "spread")},
        {"nodes spread and cards pack", nodes, {small}, "a=1000/20", policies("spread", "binpack")},
        {"both spread", nodes, {small}, "b=1000/20", policies("spread", "spread")},
        {"an init container is not added to the others",
         nodes,
         {{.cards = 1, .memory = 5000, .cores = 20, .isInit = true}, {1, 4000, 20}},
         "c=4000/20",
         policies("binpack", "binpack")},
    });
}

TEST_CASE("HAMi weighs a card as in TestCalcScoreUsesPodDeviceScoringWeights") {
    const std::vector<std::vector<HamiCard>> nodes{{{"a", 100, 1, 10, 90}, {"b", 100, 7, 20, 10}}};
    checkHamiRows({
        {"equal weights", nodes, {{1, 0, 0, 40}}, "a=40/0", kPacksCards},
        {"memory counts thrice",
         nodes,
         {{1, 0, 0, 40}},
         "b=40/0",
         kPacksCards + ", hami.io/device-scoring-weights: 'slot=1,core=1,memory=3'"},
    });
}

TEST_CASE("HAMi fits a share as in TestDevices_Fit and the TestFit family") {
    const auto card = [](std::string id, int memory, int users = 0, int usedCores = 0) {
        return HamiCard{std::move(id), memory, users, 0, usedCores, 100};
    };
    const auto onNuma = [](std::string id, int numaNode) {
        return HamiCard{.id = std::move(id), .numaNode = numaNode};
    };
    HamiCard sick = card("a", 1280, 20, 10);
    sick.isHealthy = false;
    checkHamiRows({
        {"it fits", {{card("a", 128), card("b", 128)}}, {{1, 64, 50}}, "b=64/50"},
        {"too little memory", {{card("a", 128)}}, {{1, 512, 50}}, "1 1/1 CardInsufficientMemory"},
        {"too few cores", {{card("a", 1024, 1, 100)}}, {{1, 512, 50}}, "1 1/1 CardInsufficientCore"},
        {"a UUID that it avoids",
         {{card("a", 1280)}},
         {{1, 512, 50}},
         "1 1/1 CardUuidMismatch",
         "nvidia.com/nouse-gpuuuid: a"},
        {"a hundred pods", {{card("a", 1280, 100)}}, {{1, 512, 50}}, "1 1/1 CardTimeSlicingExhausted"},
        {"120 cores are 100", {{card("a", 1280)}}, {{1, 512, 120}}, "a=512/100"},
        {"all cores, beside others", {{card("a", 1280, 20)}}, {{1, 512, 100}}, "1 1/1 ExclusiveDeviceAllocateConflict"},
        {"no cores are left", {{card("a", 1280, 20, 100)}}, {{1, 512}}, "1 1/1 CardComputeUnitsExhausted"},
        {"a percentage", {{card("a", 1280, 20, 10)}}, {{1, 0, 20, 10}}, "a=128/20"},
        {"an unhealthy card", {{sick}}, {{1, 0, 20, 10}}, "1 1/1 CardNotHealth"},
        {"a cordoned card is passed over", {{card("a", 128), card("b", 128)}}, {{1, 64, 50}}, "a=64/50", "", "b,"},
        {"two cards of one NUMA node",
         {{onNuma("a", 1), onNuma("b", 1), onNuma("c", 0)}},
         {{2, 100, 10}},
         "b=100/10 a=100/10",
         "nvidia.com/numa-bind: 'true'"},
        {"mutex takes the idle card",
         {{{"a", 8192, 1}, {"b", 8192}}},
         {{1, 100, 10}},
         "b=100/10",
         "hami.io/gpu-scheduler-policy: mutex"},
    });
}

TEST_CASE("HAMi's webhook adds the cores of TestMutateAdmissionDefaultsExclusiveCore") {
    const auto coresOf = [](std::string_view resources) {
        const simulation::Simulation run = test::runTo(test::documentOf(fmt::format(R"(
{{apiVersion: admissionregistration.k8s.io/v1, kind: MutatingWebhookConfiguration, metadata: {{name: hami}},
 webhooks: [{{name: vgpu.hami.io}}]}}
---
{{apiVersion: v1, kind: Pod, metadata: {{name: p}}, spec: {{containers: [{{name: c, resources: {{{}}}}}]}}}}
)",
                                                                                    resources)),
                                                       Time{0});
        return run.cluster()[cluster::PodId{0}].shape->requests[Name("nvidia.com/gpucores")];
    };
    CHECK(coresOf("limits: {nvidia.com/gpu: 1}") == 100);
    CHECK(coresOf("limits: {nvidia.com/gpu: 1, nvidia.com/gpumem-percentage: 100}") == 100);
    CHECK(coresOf("requests: {nvidia.com/gpu: 1, nvidia.com/gpumem-percentage: 100}") == 100);
    CHECK(coresOf("limits: {nvidia.com/gpu: 1, nvidia.com/gpumem-percentage: 50}") == 0);
    CHECK(coresOf("limits: {nvidia.com/gpu: 1, nvidia.com/gpucores: 70}") == 70);
    CHECK(coresOf("requests: {nvidia.com/gpu: 1, nvidia.com/gpucores: 55}") == 55);
    CHECK(coresOf("limits: {nvidia.com/gpu: 1, nvidia.com/gpumem: 8192}") == 0);
}

TEST_CASE("HAMi overfills no card, and places the same with every cache off", "[properties]") {
    using namespace std::chrono_literals;
    std::mt19937 dice(GENERATE(range(1U, 9U)));
    const auto oneOf = [&dice](std::initializer_list<const char*> words) {
        return words.begin()[dice() % words.size()];
    };
    std::string yaml = "{apiVersion: stowage/v1, kind: NodePool, metadata: {name: l4},\n"
                       " spec: {machine: l4-server, replicas: 3, hami: {splitCount: 3}}}\n";
    for (int pod = 0; pod < 80; ++pod) {
        std::vector<std::string> drawn{std::to_string(dice() % 30), std::to_string(5 + dice() % 30)};
        for (const char* word : {oneOf({"binpack", "spread", "mutex"}), oneOf({"binpack", "spread"}),
                                 oneOf({"0", "0", "9"}), oneOf({"1", "1", "20"}), oneOf({"1", "1", "2"}),
                                 oneOf({"0", "4000", "9000", "15000"}), oneOf({"0", "30", "60"})})
            drawn.emplace_back(word);
        yaml +=
            fmt::format(R"(---
{{apiVersion: v1, kind: Pod, metadata: {{name: p{}, annotations: {{stowage/submit-at: {}m, stowage/duration: {}m,
  hami.io/gpu-scheduler-policy: {}, hami.io/node-scheduler-policy: {}}}}},
 spec: {{restartPolicy: Never, priority: {}, containers: [{{name: c, resources: {{limits: {{cpu: {},
  nvidia.com/gpu: {}, nvidia.com/gpumem: {}, nvidia.com/gpucores: {}}}}}}}]}}}}
)",
                        pod, drawn[0], drawn[1], drawn[2], drawn[3], drawn[4], drawn[5], drawn[6], drawn[7], drawn[8]);
    }
    const manifest::Document document = test::documentOf(yaml);
    const auto storyOf = [](const cluster::Cluster& cluster) {
        std::vector<std::string> lines;
        for (const cluster::Pod& pod : cluster.pods()) {
            std::string& line = lines.emplace_back(fmt::format("{} {} {} {}", pod.name, pod.nodeName,
                                                               pod.startedAt.value_or(kNever).count(),
                                                               pod.why ? pod.why->message : ""));
            for (const cluster::DeviceId unit : pod.pluginUnits) line += " " + cluster[unit].name.str();
        }
        return lines;
    };
    simulation::Simulation fast = test::runTo(document, 0min), plain = test::runTo(document, 0min, {.plain = true});
    for (Time time = 5min; time <= 90min; time += 5min) {
        fast.runTo(time);
        plain.runTo(time);
        REQUIRE(storyOf(fast.cluster()) == storyOf(plain.cluster()));
        for (const cluster::Node& node : fast.cluster().nodes()) {
            const cluster::CardBook book(fast.cluster(), node, {});
            for (int card = 0; card < 4; ++card)
                REQUIRE(
                    (book.leftOf(card).memory >= 0 && book.leftOf(card).cores >= 0 && book.leftOf(card).shares >= 0));
        }
    }
    CHECK(fast.cluster()[cluster::PodId{0}].startedAt);
}

} // namespace stowage::controllers
