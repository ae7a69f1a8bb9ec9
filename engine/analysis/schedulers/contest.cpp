#include "engine/analysis/schedulers/contest.hpp"

#include "engine/analysis/schedulers/standings.hpp"
#include "engine/core/left_out.hpp"
#include "engine/core/text.hpp"
#include "engine/simulation/open_run.hpp"

#include <algorithm>
#include <atomic>

#include <fmt/ranges.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

namespace stowage::analysis::schedulers {
namespace {

/// Time for every scheduler to have had its say, evictions included, on work that all comes at once.
constexpr Time kShortestContest = std::chrono::minutes(5);

struct Entrant {
    const SchedulerKind* scheduler = nullptr; ///< Null for the document as it is written.
    std::optional<Translation> translation;
    std::optional<simulation::Simulation> run;
    Notices faults;

    std::string_view title() const { return scheduler ? scheduler->title : "As written"; }
};

Result<std::vector<Entrant>> entrantsFor(const std::vector<std::string>& only) {
    std::vector<Entrant> entrants(1);
    std::vector<std::string_view> ids;
    for (const SchedulerKind& kind : schedulerKinds()) {
        ids.push_back(kind.id);
        if (only.empty() || std::ranges::any_of(only, [&](const auto& id) { return sameLetters(id, kind.id); }))
            entrants.push_back({&kind});
    }
    for (const std::string& id : only)
        if (std::ranges::count(ids, lowered(id)) == 0)
            return failure(fmt::format("\"{}\" is not one of these schedulers: {}", id, fmt::join(ids, ", ")));
    return entrants;
}

/// Those of its files, such as one that was skipped. Every side lacks that work alike.
Notices noticesOfFiles(const manifest::Document& document) {
    Notices notices = document.notices();
    for (const manifest::ManifestPtr& each : document.manifests())
        notices.resize(notices.size() - each->notices.size());
    return notices;
}

class Contest {
public:
    Contest(const Question& question, const Account& account, std::vector<Entrant> entrants)
        : m_question(question), m_account(account), m_entrants(std::move(entrants)),
          m_until(question.options.until ? question.options.until : question.document.scenario().until) {}

    manifest::Read<Report> run() {
        forEach([this](Entrant& entrant) { start(entrant); });
        if (!m_until && isSound()) {
            m_until = commonEnd();
            // One that went on to no purpose has to be stopped sooner.
            forEach([this](Entrant& entrant) {
                entrant.run->now() > *m_until ? start(entrant) : entrant.run->runTo(*m_until);
            });
        }
        for (const Entrant& entrant : m_entrants)
            if (m_isStopped || !entrant.faults.empty()) return tl::unexpected(m_isStopped ? Notices() : entrant.faults);

        Report report{*m_until, m_account.tenants, m_account.hardware.gpu, m_account.assumptions,
                      m_account.losses.all()};
        report.sides.resize(m_entrants.size());
        forEach([&](Entrant& entrant) { report.sides[&entrant - m_entrants.data()] = sideOf(entrant); });
        if (m_isCutShort) report.sides.front().notices.push_back(simulation::unsettledNotice());
        siftNotices(report.sides);
        drawUpStandings(report);
        return report;
    }

private:
    template <typename Work>
    void forEach(Work work) {
        // The caller may be a task itself, and must not take up another while it waits.
        tbb::this_task_arena::isolate(
            [&] { tbb::parallel_for(std::size_t{0}, m_entrants.size(), [&](std::size_t i) { work(m_entrants[i]); }); });
    }

    bool isSound() const { return !m_isStopped && std::ranges::all_of(m_entrants, &Notices::empty, &Entrant::faults); }

    bool goesOn(const Entrant& entrant, Time reached) {
        if (m_question.keepGoing && !m_question.keepGoing(entrant.title(), reached)) m_isStopped = true;
        return !m_isStopped;
    }

    /// A translation is run from its text, so that what is exported is what was run.
    manifest::Read<std::shared_ptr<const simulation::RunInput>> inputOf(Entrant& entrant) const {
        simulation::Options options = m_question.options;
        options.until = m_until;
        if (!entrant.scheduler) return simulation::makeRunInput(m_question.document, options);
        if (!entrant.translation)
            entrant.translation = translate(m_question.document, m_question.options, m_account, *entrant.scheduler);
        auto document = readFiles(entrant.translation->filesUntil(m_until), entrant.scheduler->id);
        if (!document) return tl::unexpected(document.error());
        for (Notice& notice : noticesOfFiles(m_question.document)) document->addNotice(std::move(notice));
        return simulation::makeRunInput(*document, {.plain = options.plain});
    }

    void start(Entrant& entrant) {
        constexpr int kInstantsBetweenLooks = 64;
        if (!goesOn(entrant, Time{0})) return;
        const auto input = inputOf(entrant);
        if (!input) {
            entrant.faults = input.error();
            entrant.faults.insert(entrant.faults.begin(),
                                  {.severity = Severity::Error,
                                   .message = fmt::format("the document cannot be written for {}", entrant.title())});
            return;
        }
        simulation::Simulation& run = entrant.run.emplace(*input);
        for (int instants = 1;; ++instants) {
            while (run.step()) {
            }
            if (run.nextWake() > m_until.value_or(simulation::kLongestOpenRun)) break;
            if (instants % kInstantsBetweenLooks == 0 && !goesOn(entrant, run.now())) return;
            run.moveClockTo(run.nextWake());
        }
        run.runTo(m_until.value_or(run.now()));
    }

    /// A queue that retries a hopeless job for ever must not stretch the time that every side is measured over.
    Time commonEnd() {
        Time end = kShortestContest;
        for (const Entrant& entrant : m_entrants) {
            const simulation::Simulation& run = *entrant.run;
            bool isAtWork = false;
            for (const cluster::PodId id : run.cluster().livePods().list())
                isAtWork |= run.cluster()[id].progress.working && run.cluster()[id].timing.duration;
            const bool isToCome = !run.runInput().agenda.empty() && run.runInput().agenda.back()->at > run.now();
            const bool isCutShort = isUnsettled(run) && (isAtWork || isToCome);
            m_isCutShort |= isCutShort;
            end = std::max(end, isCutShort         ? simulation::kLongestOpenRun
                                : isUnsettled(run) ? lastProgressOf(run)
                                                   : run.now());
        }
        return end;
    }

    Side sideOf(Entrant& entrant) const {
        const simulation::Simulation& run = *entrant.run;
        const controllers::World& world = run.world();
        Side side{entrant.scheduler ? entrant.scheduler->id : "as-written", entrant.title()};
        side.outcome = outcomeOf(run, m_account, entrant.translation ? &*entrant.translation : nullptr);
        side.notices = run.notices();
        side.figures = run.meter().figures(world);
        side.samples = world.history.samples;
        if (listUnpriced(world).empty()) side.cost = run.meter().summary(world).cost;
        double requests = 0, unserved = 0;
        for (const simulation::ServiceAccount& service : simulation::listServices(world.history, world.now)) {
            requests += service.requests;
            unserved += service.requestsUnserved;
        }
        if (requests > 0) side.requestsUnserved = 100 * unserved / requests;
        if (entrant.translation) {
            side.setup = entrant.translation->setup;
            side.losses = entrant.translation->losses.all();
            side.files = entrant.translation->filesUntil(m_until);
        }
        entrant.run.reset();
        return side;
    }

    /// Less work makes every figure look better.
    static void siftNotices(std::vector<Side>& sides) {
        const auto leftOut = [](const Side& side) {
            Notices notices = leftOutAmong(side.notices);
            std::erase(notices, simulation::unsettledNotice());
            return notices.size();
        };
        const std::size_t least = leftOut(*std::ranges::min_element(sides, {}, leftOut));
        std::set<std::string> written;
        for (Side& side : sides) {
            side.isEven = leftOut(side) == least;
            std::set<std::string> said = written;
            std::erase_if(side.notices, [&said](const Notice& notice) { return !said.insert(notice.message).second; });
            if (&side == sides.data()) written = said;
        }
    }

    const Question& m_question;
    const Account& m_account;
    std::vector<Entrant> m_entrants;
    std::optional<Time> m_until;
    std::atomic<bool> m_isStopped = false;
    bool m_isCutShort = false;
};

} // namespace

manifest::Read<Report> compareSchedulers(const Question& question) {
    Result<std::vector<Entrant>> entrants = entrantsFor(question.only);
    if (!entrants) return manifest::fault(entrants.error());
    const manifest::Read<Account> account = accountOf(question.document, question.options);
    if (!account) return tl::unexpected(account.error());
    return Contest(question, *account, std::move(*entrants)).run();
}

} // namespace stowage::analysis::schedulers
