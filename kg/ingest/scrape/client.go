package scrape

import (
	"net"
	"net/http"
	"net/netip"
	"syscall"
)

// sharedAddresses (RFC 6598) are as private as those of RFC 1918, in clouds and VPNs.
var sharedAddresses = netip.MustParsePrefix("100.64.0.0/10")

func newClient(transport http.RoundTripper) *http.Client {
	return &http.Client{
		Transport:     transport,
		Timeout:       requestTimeout,
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
}

// publicClient is for a host that a site has named, and the user has not. So that no site can send
// us into the user's own network, it connects only to public addresses and to the peer that redirected.
func publicClient(peer netip.Addr) *http.Client {
	dialer := net.Dialer{Control: func(_, address string, _ syscall.RawConn) error {
		if ip := ipOf(address); ip != peer && !isPublic(ip) {
			return failf(offLimits, "it redirects to the private address %s, on a host that was not given", ip)
		}
		return nil
	}}
	return newClient(&http.Transport{Proxy: http.ProxyFromEnvironment, DialContext: dialer.DialContext, DisableKeepAlives: true})
}

func isPublic(ip netip.Addr) bool {
	return ip.IsGlobalUnicast() && !ip.IsPrivate() && !sharedAddresses.Contains(ip)
}

// ipOf reads the address of a TCP socket, which always has an IP and a port.
func ipOf(address string) netip.Addr {
	socket, _ := netip.ParseAddrPort(address)
	return socket.Addr().Unmap()
}
