#pragma once

#include <utility>

#include <boost/smart_ptr/intrusive_ptr.hpp>
#include <boost/smart_ptr/intrusive_ref_counter.hpp>

namespace stowage {

/// A value whose copies share it until one of them is edited. They may be on different threads.
template <typename T>
class Shared {
public:
    /// Holds nothing, until it is edited.
    Shared() = default;
    explicit Shared(T value) : m_box(new Box(std::move(value))) {}

    explicit operator bool() const { return m_box != nullptr; }
    const T& operator*() const { return m_box->value; }
    const T* operator->() const { return &m_box->value; }
    /// The count is read with acquire order, which std::shared_ptr's is not: the last other holder is done with it.
    bool isShared() const { return m_box->use_count() > 1; }

    /// If the value is shared it moves, and earlier references are to the copy that the others keep.
    T& edit() {
        if (!m_box || isShared()) separate();
        return m_box->value;
    }

private:
    struct Box : boost::intrusive_ref_counter<Box> {
        explicit Box(T first) : value(std::move(first)) {}
        T value;
    };

    [[gnu::noinline]] void separate() { m_box = new Box(m_box ? m_box->value : T()); }

    boost::intrusive_ptr<Box> m_box;
};

} // namespace stowage
