package dev.lagoa.web;

import dev.lagoa.error.LagoaException;
import dev.lagoa.error.Message;

/** An invalid or unauthorized request, which gets an HTTP error status. The page itself never makes one. */
final class Refusal extends LagoaException {
    private static final long serialVersionUID = 1L;

    private final int status;

    Refusal(int status, String code, Object... arguments) {
        super("REFUSED", Message.of(code, arguments), null);
        this.status = status;
    }

    int status() {
        return status;
    }
}
