"""What any page needs: forms, refusals, paging, downloads and tags. It knows no campaign."""
