package seatrace.room;

import java.net.Inet4Address;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.net.SocketException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.UnknownHostException;
import java.util.ArrayList;
import java.util.List;
import seatrace.io.BadInputException;

/** Where the room's server listens. A port of 0 is any free one. */
public record Listen(InetAddress address, int port) {
    public static final Listen LOOPBACK = new Listen(InetAddress.getLoopbackAddress(), 0);

    /** One of this machine's networks, under the name that its system gives it. */
    public record Network(String name, InetAddress address) {
        @Override
        public String toString() {
            return address.isLoopbackAddress() ? "This computer only" : name + " · " + address.getHostAddress();
        }
    }

    /** As typed: HOST:PORT, or a host alone. */
    public static Listen parse(String text) {
        try {
            URI parsed = new URI("//" + text.strip()).parseServerAuthority();
            if (parsed.getHost() == null || !parsed.getPath().isEmpty() || parsed.getPort() > 65_535) {
                throw new URISyntaxException(text, "no host and port");
            }
            return new Listen(InetAddress.getByName(parsed.getHost()), Math.max(0, parsed.getPort()));
        } catch (URISyntaxException e) {
            throw new BadInputException("--listen takes HOST:PORT, as in 192.168.1.20:8080, and not '" + text + "'");
        } catch (UnknownHostException e) {
            throw new BadInputException("--listen: no address is known for '" + text + "'");
        }
    }

    /** Those that are up, with loopback last. An IPv6 address is too long to type, so only IPv4 is offered. */
    public static List<Network> networks() {
        List<Network> found = new ArrayList<>();
        try {
            for (NetworkInterface each : NetworkInterface.networkInterfaces().toList()) {
                if (each.isUp() && !each.isLoopback()) {
                    each.inetAddresses()
                            .filter(address -> address instanceof Inet4Address && !address.isLinkLocalAddress())
                            .forEach(address -> found.add(new Network(each.getDisplayName(), address)));
                }
            }
        } catch (SocketException e) {
            throw new BadInputException("cannot list this machine's networks: " + e.getMessage());
        }
        found.add(new Network("loopback", LOOPBACK.address()));
        return found;
    }

    /** The host as a phone's address has it. For "every network", that is the first of them. */
    String host() {
        InetAddress shown = address.isAnyLocalAddress() ? networks().get(0).address() : address;
        return shown instanceof Inet6Address ? "[" + shown.getHostAddress() + "]" : shown.getHostAddress();
    }
}
