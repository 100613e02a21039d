<p>
  Safari, and any browser on an iPhone or iPad, deletes a site’s data when you use it for seven days without visiting
  that site. Installing Hushpick avoids this: choose Share, then Add to Home Screen (on a Mac, Add to Dock). The
  installed app starts empty, so back up here first and restore there.
</p>
