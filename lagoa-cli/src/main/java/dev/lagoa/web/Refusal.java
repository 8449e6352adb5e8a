package dev.lagoa.web;

import dev.lagoa.error.LagoaException;
import dev.lagoa.error.Message;

/** A request that the server will not take up. The page itself never makes one. */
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
