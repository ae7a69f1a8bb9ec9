#include "engine/controllers/hami/card_choice.hpp"

#include <algorithm>
#include <numeric>

#include <boost/range/adaptor/reversed.hpp>
#include <fmt/ranges.h>

namespace stowage::controllers::hami {
namespace {

using cluster::CardBook;
using cluster::CardShare;
using cluster::Cause;
using cluster::Rejection;

/// Why one card will not do.
struct Objection {
    std::string_view word; ///< HAMi's.
    Rejection rejection;

    /// Greater for a card that came closer.
    std::pair<int, std::int64_t> closeness() const { return {depthOf(rejection.cause), rejection.found}; }
};

/// The first of HAMi's checks that the card's use fails.
std::optional<Objection> lackOn(const topology::SharedCard& card, const CardBook::Left& left,
                                const topology::ShareAsk& ask, const Preferences& preferences) {
    constexpr std::string_view kNotAlone = "ExclusiveDeviceAllocateConflict";
    const std::int64_t memory = ask.memoryOf(card);
    const bool isShared = left.users > 0,
               wantsAllCores = ask.cores == card.cores && ask.cores == topology::kCoresOfACard;
    // What keeps out a pod that wants all of a card is that the card has another.
    const auto lacks = [&](Cause cause, std::int64_t wanted, std::int64_t found) -> Rejection {
        if (isShared && (ask.percentage == 100 || wantsAllCores)) return {Cause::CardNotEmpty};
        return {cause, {}, wanted, std::max<std::int64_t>(0, found)};
    };
    if (left.users >= card.shares) return {{"CardTimeSlicingExhausted", {Cause::CardsFull, {}, card.shares}}};
    if (preferences.wantsIdleCards && isShared) return {{kNotAlone, {Cause::CardNotEmpty}}};
    if (left.memory < memory) return {{"CardInsufficientMemory", lacks(Cause::CardLacksMemory, memory, left.memory)}};
    if (left.cores < ask.cores) return {{"CardInsufficientCore", lacks(Cause::CardLacksCores, ask.cores, left.cores)}};
    if (wantsAllCores && isShared) return {{kNotAlone, {Cause::CardNotEmpty}}};
    if (card.cores > 0 && left.cores == 0) return {{"CardComputeUnitsExhausted", {Cause::CardsTaken}}};
    return std::nullopt;
}

/// What the cards of one node have against one container.
class Objections {
public:
    void add(const Objection& objection) {
        count(objection.word, 1);
        if (!m_closest || objection.closeness() > m_closest->closeness()) m_closest = objection;
    }
    void count(std::string_view word, std::size_t cards) {
        if (cards > 0) m_cards[word] += cards;
    }

    /// `found` is the most cards that it could have had together.
    Rejection rejection(const topology::ShareAsk& ask, std::size_t cards, std::size_t found) const {
        std::vector<std::string> reasons;
        for (const auto& [word, count] : m_cards) reasons.push_back(fmt::format("{}/{} {}", count, cards, word));
        std::ranges::sort(reasons);
        Rejection rejection = m_closest ? m_closest->rejection : Rejection();
        const bool isForRoom = m_closest && rowOf(rejection.cause).clearedBy == cluster::ClearedBy::PodsLeaving;
        if (!m_closest || (found > 0 && isForRoom && rejection.cause != Cause::CardLacksMemory))
            rejection = {m_closest ? Cause::CardsTooBusy : Cause::CardsApart, {}, ask.cards, static_cast<int>(found)};
        rejection.subject = Name(fmt::to_string(fmt::join(reasons, ", ")));
        return rejection;
    }

private:
    std::map<std::string_view, std::size_t> m_cards;
    std::optional<Objection> m_closest;
};

/// Gives containers that run together their cards, one after another.
class Dealer {
public:
    Dealer(const CardBook& book, const Preferences& preferences)
        : m_book(book), m_preferences(preferences), m_order(book.cards().size()) {
        std::iota(m_order.begin(), m_order.end(), 0);
    }

    Result<std::vector<CardShare>, Rejection> deal(const topology::ShareAsk& ask) {
        if (ask.cards > std::ssize(m_order))
            return tl::unexpected(
                Rejection{Cause::CardsTooFew, Name("NodeInsufficientDevice"), ask.cards, std::ssize(m_order)});
        sortFor(ask);
        Objections objections;
        std::vector<CardShare> shares;
        std::size_t most = 0;
        for (const int place : boost::adaptors::reverse(m_order)) {
            const topology::SharedCard& card = m_book.cards()[place];
            std::optional<Objection> objection = outOfQuestion(place);
            if (!objection && m_preferences.bindsNuma && !shares.empty() &&
                m_book.cards()[shares.back().card].numaNode != card.numaNode)
                objections.count("NumaNotFit", std::exchange(shares, {}).size());
            if (!objection && !m_preferences.allowsId(card)) objection = {"CardUuidMismatch", {Cause::CardsNotChosen}};
            if (!objection) objection = lackOn(card, m_book.leftOf(place), ask, m_preferences);
            if (objection) {
                objections.add(*objection);
                continue;
            }
            shares.push_back({place, ask.memoryOf(card), ask.cores});
            most = std::max(most, shares.size());
            if (std::ssize(shares) < ask.cards) continue;
            for (const CardShare& share : shares) m_book.take(share);
            return shares;
        }
        objections.count("AllocatedCardsInsufficientRequest", shares.size());
        return tl::unexpected(objections.rejection(ask, m_order.size(), most));
    }

private:
    /// Cards that tie stay as the last container left them.
    void sortFor(const topology::ShareAsk& ask) {
        std::vector<Preferences::Rank> ranks;
        for (int card = 0; card < std::ssize(m_order); ++card)
            ranks.push_back(m_preferences.rankOf(m_book.cards()[card], m_book.leftOf(card), ask));
        std::ranges::stable_sort(m_order, {}, [&ranks](int card) { return ranks[card]; });
    }

    std::optional<Objection> outOfQuestion(int place) const {
        const topology::SharedCard& card = m_book.cards()[place];
        if (m_book.leftOf(place).isUnhealthy) return {{"CardNotHealth", {Cause::CardsOutOfService}}};
        if (card.isCordoned) return {{"CardCordoned", {Cause::CardsOutOfService}}};
        if (!m_preferences.allowsType(card)) return {{"CardTypeMismatch", {Cause::CardsNotChosen}}};
        return std::nullopt;
    }

    CardBook m_book;
    const Preferences& m_preferences;
    std::vector<int> m_order; ///< The last is tried first.
};

} // namespace

Result<SharesByAsk, Rejection> chooseCards(const CardBook& book, const cluster::CardWish& wish) {
    const Preferences preferences(wish.choices);
    Dealer ofMain(book, preferences);
    SharesByAsk chosen;
    for (const topology::ShareAsk& ask : wish.asks) {
        // An init container is tried as if no other container of the pod ran, even if it is a sidecar.
        auto shares = ask.role == api::Container::Role::Main ? ofMain.deal(ask) : Dealer(book, preferences).deal(ask);
        if (!shares) return tl::unexpected(shares.error());
        chosen.push_back(std::move(*shares));
    }
    return chosen;
}

} // namespace stowage::controllers::hami
